#include "views/suites/bucketspane.h"

#include "models/items/displaytext.h"
#include "models/items/suitetables.h"
#include "models/state/compare/importedsuites.h"
#include "models/state/findinglist.h"
#include "models/state/qualify/buckets.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/tableview.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/entry/newfindingdialog.h"

#include <QKeyEvent>

namespace faultline {
namespace {

constexpr int messageColumn = 1;

QString matchSentence(const BucketMatch& match)
{
    switch (match.kind) {
    case BucketMatch::Kind::Known: return u"Known as %1: %2"_s.arg(match.finding, match.title);
    case BucketMatch::Kind::Related:
        return u"Related to %1, which has a similar message: %2"_s.arg(match.finding, match.title);
    case BucketMatch::Kind::New: break;
    }
    return u"New: no finding has a message like this."_s;
}

QString failingTestsOf(const SuiteResults& results, const SuiteResults::Bucket& bucket)
{
    constexpr qsizetype mostNames = 6;
    QSet<int> tests;
    QStringList names;
    for (const int attempt : bucket.latest) {
        tests << results.attempts[attempt].test;
        if (names.size() < mostNames) {
            appendOnce(names, results.tests[results.attempts[attempt].test].name);
        }
    }
    if (tests.isEmpty()) {
        return u"Later runs have replaced all its failures."_s;
    }
    return u"%1, first seen on %2: %3%4"_s.arg(counted(tests.size(), u"test"), tables::day(bucket.firstSeen),
                                               names.join(u", "_s), tests.size() > names.size() ? u", …"_s : QString());
}

} // namespace

BucketsPane::BucketsPane(Buckets& buckets, ImportedSuites& suites, FindingList& list, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_buckets(buckets),
      m_suites(suites),
      m_list(list),
      m_editor(editor),
      m_search(widgets::lineField(u"bucketSearch"_s, u"Search messages and tests"_s)),
      m_scope(widgets::choice(u"bucketScope"_s, u"Decision"_s)),
      m_match(widgets::choice(u"bucketMatch"_s, u"Match with the findings"_s)),
      m_toolchain(widgets::choice(u"bucketToolchain"_s, u"Compiler"_s)),
      m_count(widgets::label(u"undecidedBuckets"_s, u"muted"_s)),
      m_table(new TableView(u"buckets"_s, u"Failures by message"_s)),
      m_detail(new TextPane(u"bucketDetail"_s, u"The selected bucket"_s)),
      m_link(widgets::button(u"linkBucket"_s, u"Link to a finding…"_s)),
      m_linkKnown(widgets::button(u"linkKnown"_s, {})),
      m_dismiss(widgets::button(u"dismissBucket"_s, u"Dismiss…"_s)),
      m_create(widgets::button(u"bucketToFinding"_s, u"New finding…"_s, u"primary"_s)),
      m_tests(widgets::button(u"bucketTests"_s, u"Show its tests"_s, u"link"_s)),
      m_open(widgets::button(u"openLinked"_s, u"Open its finding"_s, u"link"_s)),
      m_reopen(widgets::button(u"takeBackRuling"_s, u"Reopen"_s, u"link"_s)),
      m_undo(widgets::button(u"undoBuckets"_s, u"Undo"_s, u"link"_s))
{
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setMainColumn(messageColumn);
    widgets::adviseWhenEmpty(m_table, u"No bucket matches. Clear the search, or choose other filters."_s);
    auto* lower = new QWidget;
    QVBoxLayout* lowerLayout = widgets::stack(lower);
    lowerLayout->addWidget(makeActions());
    lowerLayout->addWidget(m_detail, 1);
    QVBoxLayout* layout = widgets::stack(this);
    QLabel* meaning = widgets::hint(
        u"A bucket holds the failures that have the same message, so that you decide once for all of them."_s);
    meaning->setContentsMargins(widgets::margin, widgets::gap - 2, widgets::margin, 0);
    layout->addWidget(meaning);
    layout->addWidget(makeFilters());
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, lower}, {420, 360}), 1);

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &BucketsPane::showSelection);
    connect(&buckets, &Buckets::aboutToChange, this, &BucketsPane::noteSelection);
    connect(&buckets, &Buckets::changed, this, &BucketsPane::showRows);
    showRows();
}

QWidget* BucketsPane::makeFilters()
{
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_scope->addItems({u"All that fail"_s, u"Undecided"_s, u"Linked"_s, u"Dismissed"_s, u"No longer failing"_s});
    m_match->addItem(u"Known or new"_s);
    for (const EnumName<BucketMatch::Kind>& kind : enumNames(BucketMatch::Kind{})) {
        m_match->addItem(capitalised(kind.label.toString()));
    }
    connect(m_search, &QLineEdit::textChanged, this, &BucketsPane::filter);
    for (QComboBox* box : {m_scope, m_match, m_toolchain}) {
        connect(box, &QComboBox::activated, this, &BucketsPane::filter);
    }
    return widgets::bar({m_search, m_scope, m_match, m_toolchain, m_count});
}

QWidget* BucketsPane::makeActions()
{
    m_linkKnown->setToolTip(u"Links each selected bucket that is known to the finding with its message"_s);
    m_create->setToolTip(u"Records this failure as a bug of its own"_s);
    m_link->setToolTip(u"Says that these failures are a bug that you have recorded already"_s);
    m_dismiss->setToolTip(u"Says that these failures are no compiler bug, such as an expired licence"_s);
    m_reopen->setToolTip(u"Makes the selected buckets undecided again"_s);
    connect(m_link, &QPushButton::clicked, this, &BucketsPane::link);
    connect(m_linkKnown, &QPushButton::clicked, this, [this] { m_buckets.decide(linksToMatches()); });
    connect(m_dismiss, &QPushButton::clicked, this, &BucketsPane::dismiss);
    connect(m_create, &QPushButton::clicked, this, &BucketsPane::makeFinding);
    connect(m_tests, &QPushButton::clicked, this,
            [this] { emit testsRequested(m_buckets.bucketAt(selectedRows().first()).signature); });
    connect(m_open, &QPushButton::clicked, this,
            [this] { emit findingRequested(m_buckets.matchAt(selectedRows().first()).finding); });
    connect(m_reopen, &QPushButton::clicked, this, [this] { m_buckets.decide(forSelected({}, {})); });
    connect(m_undo, &QPushButton::clicked, &m_buckets, &Buckets::undo);
    return widgets::bar({m_create, m_link, m_dismiss, m_linkKnown, m_tests, m_open, m_reopen, nullptr, m_undo});
}

bool BucketsPane::event(QEvent* event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo)) {
        return QWidget::event(event);
    }
    if (event->type() == QEvent::KeyPress) {
        m_buckets.undo();
    }
    event->accept();
    return true;
}

void BucketsPane::filter()
{
    const int match = m_match->currentIndex();
    m_buckets.setFilter({.text = m_search->text(),
                         .scope = Buckets::Scope(m_scope->currentIndex()),
                         .match = match > 0 ? std::optional(BucketMatch::Kind(match - 1)) : std::nullopt,
                         .toolchain = m_toolchain->currentIndex() > 0 ? m_toolchain->currentText() : QString()});
}

QList<int> BucketsPane::selectedRows() const
{
    QList<int> rows;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows << row;
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

void BucketsPane::noteSelection()
{
    const QList<int> rows = selectedRows();
    m_selected.clear();
    for (const int row : rows) {
        m_selected << m_buckets.bucketAt(row).signature;
    }
    m_currentRow = rows.value(0);
    m_isChanging = true;
}

/// New results reorder the buckets, so the selection follows their signatures, and not their rows.
void BucketsPane::showRows()
{
    m_table->setTable(m_buckets.table());
    const QAbstractItemModel& model = *m_table->model();
    const auto wholeRow = [&](int row) {
        return QItemSelectionRange(model.index(row, 0), model.index(row, model.columnCount() - 1));
    };
    QItemSelection selection;
    for (int row = 0; row < model.rowCount(); ++row) {
        if (m_selected.contains(m_buckets.bucketAt(row).signature)) {
            selection << wholeRow(row);
        }
    }
    if (selection.isEmpty() && model.rowCount() > 0) {
        selection << wholeRow(std::min(m_currentRow, model.rowCount() - 1));
    }
    if (!selection.isEmpty() && !selection.contains(m_table->currentIndex())) {
        m_table->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
    }
    m_table->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    m_isChanging = false;

    QStringList toolchains{u"Every compiler"_s};
    for (const CellKey& column : m_buckets.results().columns) {
        appendOnce(toolchains, column.toolchain.label());
    }
    const bool losesChoice = m_toolchain->currentIndex() > 0 && !toolchains.contains(m_toolchain->currentText());
    widgets::offer(m_toolchain, toolchains);
    m_count->setText(u"%1 of %2 undecided"_s.arg(m_buckets.undecidedCount()).arg(m_buckets.failingCount()));
    losesChoice ? filter() : showSelection();
}

void BucketsPane::showSelection()
{
    if (m_isChanging) {
        return;
    }
    const QList<int> rows = selectedRows();
    const bool isOne = rows.size() == 1;
    const qsizetype known = linksToMatches().size();
    m_link->setEnabled(!rows.isEmpty());
    m_dismiss->setEnabled(!rows.isEmpty());
    m_create->setEnabled(isOne);
    m_linkKnown->setText(u"Link %1 known"_s.arg(known));
    m_linkKnown->setVisible(known > 0);
    m_tests->setVisible(isOne);
    m_open->setVisible(isOne && !m_buckets.matchAt(rows.first()).finding.isEmpty());
    m_reopen->setVisible(
        std::ranges::any_of(rows, [this](int row) { return m_buckets.bucketAt(row).ruling.has_value(); }));
    m_undo->setEnabled(!m_buckets.undoLabel().isEmpty());
    m_undo->setToolTip(u"Undo %1 (Ctrl+Z)"_s.arg(m_buckets.undoLabel()));

    m_shownAttempt = isOne ? m_buckets.exampleOf(m_buckets.bucketAt(rows.first())).id : 0;
    if (isOne) {
        m_suites.readLog(m_shownAttempt, this, [this, attempt = m_shownAttempt](const TestLog& log) {
            if (attempt == m_shownAttempt) {
                showDetail(log);
            }
        });
        return;
    }
    qsizetype failures = 0;
    for (const int row : rows) {
        failures += m_buckets.bucketAt(row).latest.size();
    }
    TextPane::Page page;
    page.note(rows.isEmpty() ? u"No bucket is selected."_s
                             : u"%1 with %2 are selected. A decision applies to all of them."_s.arg(
                                   counted(rows.size(), u"bucket"), counted(failures, u"failure")));
    m_detail->setPage(page);
}

void BucketsPane::showDetail(const TestLog& log)
{
    const int row = selectedRows().first();
    const SuiteResults& results = m_buckets.results();
    const SuiteResults::Bucket& bucket = m_buckets.bucketAt(row);
    const SuiteResults::Attempt& example = m_buckets.exampleOf(bucket);
    TextPane::Page page;
    page.heading(tables::bucketTitle(results, bucket));
    if (const std::optional<BucketRuling>& ruling = bucket.ruling) {
        page.text(u"%1 (%2, %3)"_s.arg(capitalised(tables::rulingText(bucket)), ruling->author,
                                       displaytext::time(ruling->date)));
    } else {
        page.text(matchSentence(m_buckets.matchAt(row)));
    }
    page.note(failingTestsOf(results, bucket));
    page.heading(results.tests[example.test].name, u"on "_s + results.columns[example.column].label());
    if (log.output.isEmpty()) {
        page.note(u"There is no output for it."_s);
    } else {
        page.code(log.output);
    }
    page.note(log.command);
    m_detail->setPage(page);
}

QList<BucketRuling> BucketsPane::forSelected(const QString& finding, const QString& why) const
{
    QList<BucketRuling> rulings;
    for (const int row : selectedRows()) {
        rulings << BucketRuling{m_buckets.bucketAt(row).signature, finding, why};
    }
    return rulings;
}

QList<BucketRuling> BucketsPane::linksToMatches() const
{
    QList<BucketRuling> rulings;
    for (const int row : selectedRows()) {
        if (!m_buckets.bucketAt(row).ruling && m_buckets.matchAt(row).kind == BucketMatch::Kind::Known) {
            rulings << BucketRuling{m_buckets.bucketAt(row).signature, m_buckets.matchAt(row).finding};
        }
    }
    return rulings;
}

void BucketsPane::link()
{
    const QList<BucketRuling> chosen = forSelected({}, {});
    const BucketMatch match = m_buckets.matchAt(selectedRows().first());
    const auto submit = [this, chosen](const QString& id, QObject* context, const AskDialog::Done& done) {
        QList<BucketRuling> rulings = chosen;
        for (BucketRuling& ruling : rulings) {
            ruling.finding = id.trimmed();
        }
        id.trimmed().isEmpty() ? done(fail(u"Name a finding."_s)) : m_buckets.decide(rulings, context, done);
    };
    auto* dialog = new AskDialog({u"Link %1 to a Finding"_s.arg(counted(chosen.size(), u"Bucket")),
                                  match.finding.isEmpty() ? u"Type any part of an id."_s : matchSentence(match),
                                  u"The finding's id"_s, u"Link"_s},
                                 submit, this);
    dialog->field().setText(match.finding);
    new IdCompleter(m_list, &dialog->field());
    dialogs::open(dialog);
}

void BucketsPane::dismiss()
{
    const QList<BucketRuling> chosen = forSelected({}, {});
    const auto submit = [this, chosen](const QString& why, QObject* context, const AskDialog::Done& done) {
        QList<BucketRuling> rulings = chosen;
        for (BucketRuling& ruling : rulings) {
            ruling.why = why.simplified();
        }
        why.trimmed().isEmpty() ? done(fail(u"Give a reason."_s)) : m_buckets.decide(rulings, context, done);
    };
    dialogs::open(
        new AskDialog({u"Dismiss "_s + counted(chosen.size(), u"Bucket"),
                       u"Such failures will count as unknown in comparisons, also those of later runs and imports."_s,
                       u"Why, such as: the licence had expired"_s, u"Dismiss"_s},
                      submit, this));
}

void BucketsPane::makeFinding()
{
    const int row = selectedRows().first();
    m_buckets.proposeFinding(
        row, this, [this, signature = m_buckets.bucketAt(row).signature](const NewFinding& proposal) {
            auto* dialog = new NewFindingDialog(m_editor, proposal, this);
            connect(dialog, &NewFindingDialog::created, this, [this, signature](const QString& id) {
                m_buckets.decide({{signature, id}});
                emit findingRequested(id);
            });
            dialogs::open(dialog);
        });
}

} // namespace faultline
