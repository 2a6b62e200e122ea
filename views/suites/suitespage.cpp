#include "views/suites/suitespage.h"

#include "models/items/displaytext.h"
#include "models/items/suitetables.h"
#include "models/state/compare/importedsuites.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "models/state/qualify/buckets.h"
#include "models/state/transfer/exporter.h"
#include "views/common/barchart.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/suites/bucketspane.h"
#include "views/suites/labelsdialog.h"
#include "views/transfer/reportexport.h"

namespace faultline {
namespace {

constexpr int firstOutcomeChoice = 2;
constexpr int nameColumns = 2;

BarChart::Bar barOf(const SuiteResults::Total& total)
{
    QList<int> values(4);
    for (const auto& [outcome, count] : total.counts.asKeyValueRange()) {
        values[outcome == TestOutcome::Pass         ? 0
               : tileOf(outcome) == Tile::FailsLike ? 1
               : outcome == TestOutcome::Skipped    ? 3
                                                    : 2] += count;
    }
    return {total.cellKey.label(), u"%1 of %2"_s.arg(values[0]).arg(total.total), values};
}

TextPane::Page pageOf(const SuiteResults& results, const SuiteResults::Attempt& attempt, const TestLog& log)
{
    TextPane::Page page;
    const Tile tile = results.tileOf(attempt);
    page.heading(u"%1 on %2"_s.arg(results.tests[attempt.test].name, results.columns[attempt.column].label()),
                 labelOf(attempt.outcome),
                 tile == Tile::Correct     ? Tone::Good
                 : tile == Tile::FailsLike ? Tone::Failure
                                           : Tone::Quiet);
    if (attempt.bucket >= 0) {
        const SuiteResults::Bucket& bucket = results.buckets[attempt.bucket];
        page.note(u"In a bucket of %1. %2"_s.arg(QString::number(bucket.latest.size()),
                                                 capitalised(tables::rulingText(bucket))));
    }
    if (log.output.isEmpty()) {
        page.note(u"There is no output for it."_s);
    } else {
        page.code(log.output);
    }
    for (const QString& text : {log.command, log.program}) {
        if (!text.isEmpty()) {
            page.code(text);
        }
    }
    page.heading(u"History"_s);
    for (const SuiteResults::Attempt& each : results.history(attempt.test, attempt.column)) {
        page.note(u"%1: %2, in %3"_s.arg(displaytext::time(QDateTime::fromSecsSinceEpoch(each.date)),
                                         labelOf(each.outcome),
                                         std::ranges::find(results.files, each.file, &SuiteFile::id)->path));
    }
    return page;
}

} // namespace

SuitesPage::SuitesPage(ImportedSuites& suites, Buckets& buckets, FindingList& list, Editor& editor, Exporter& exporter,
                       QWidget* parent)
    : QWidget(parent),
      m_suites(suites),
      m_exporter(exporter),
      m_empty(new QWidget),
      m_chart(new BarChart(u"passRates"_s,
                           {{u"pass"_s, &Colors::good},
                            {u"fail"_s, &Colors::failureFill},
                            {u"expected or in doubt"_s, &Colors::doubt},
                            {u"skipped"_s, &Colors::border}},
                           BarChart::Scale::Shares)),
      m_tabs(new QTabWidget),
      m_search(widgets::lineField(u"testSearch"_s, u"Search tests and suites"_s)),
      m_suite(widgets::choice(u"suite"_s, u"Suite"_s)),
      m_outcome(widgets::choice(u"outcome"_s, u"Outcome"_s)),
      m_cellKey(widgets::choice(u"place"_s, u"Toolchain and target"_s)),
      m_bucketFilter(widgets::button(u"bucketFilter"_s, u"One bucket ✕"_s)),
      m_table(new TableView(u"tests"_s, u"Tests"_s)),
      m_log(new TextPane(u"testLog"_s, u"The selected result"_s)),
      m_buckets(new BucketsPane(buckets, suites, list, editor)),
      m_files(new TableView(u"suiteFiles"_s, u"Files of results"_s))
{
    QPushButton* import = widgets::button(u"importResults"_s, u"Import results…"_s);
    QPushButton* runFirst = widgets::button(u"runFirstSuite"_s, u"Run a test suite…"_s, u"primary"_s);
    QPushButton* run = widgets::button(u"runSuite"_s, u"Run a test suite…"_s);
    widgets::fillEmptyPage(
        m_empty, u"No test results yet"_s,
        u"Run OpenMP V&V, OpenACC V&V or programs of your own. Or drop a result file of those suites, CTest, "
        "DejaGnu, lit, JUnit or ReFrame."_s,
        {runFirst, import});
    m_tabs->setObjectName(u"resultTabs"_s);
    m_tabs->addTab(makeTests(), u"Tests"_s);
    m_tabs->addTab(m_buckets, u"Buckets"_s);
    m_tabs->addTab(makeFiles(), u"Files"_s);
    m_tabs->setTabToolTip(1, u"Failures, grouped by their message"_s);
    m_tabs->setTabToolTip(2, u"The imports and runs that the results come from"_s);
    auto* rates = new QWidget;
    widgets::stack(rates)->addWidget(widgets::bar({widgets::heading(u"Pass rates"_s), nullptr, run}));
    widgets::fillWithBase(m_chart);
    QWidget* chart = widgets::scrolling(m_chart);
    widgets::fillWithBase(m_chart->parentWidget());
    static_cast<QVBoxLayout*>(rates->layout())->addWidget(chart, 1);
    m_body = widgets::splitter(Qt::Horizontal, {rates, m_tabs}, {330, 1110});
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_body);
    m_empty->hide();
    setFocusProxy(m_table);

    connect(import, &QPushButton::clicked, this, &SuitesPage::importRequested);
    connect(runFirst, &QPushButton::clicked, this, &SuitesPage::runRequested);
    connect(run, &QPushButton::clicked, this, &SuitesPage::runRequested);
    connect(&buckets, &Buckets::changed, this,
            [this, &buckets] { widgets::showCount(m_tabs, m_buckets, u"Buckets"_s, buckets.failingCount()); });
    connect(m_buckets, &BucketsPane::findingRequested, this, &SuitesPage::findingRequested);
    connect(m_buckets, &BucketsPane::testsRequested, this, [this](const QString& signature) {
        m_signature = signature;
        m_suite->setCurrentIndex(0);
        m_outcome->setCurrentIndex(0);
        m_cellKey->setCurrentIndex(0);
        m_search->clear();
        m_tabs->setCurrentIndex(0);
        showTests();
    });
    connect(&suites, &ImportedSuites::changed, this, &SuitesPage::showResults);
}

QWidget* SuitesPage::makeTests()
{
    m_search->setAccessibleName(m_search->placeholderText());
    m_outcome->addItems({u"Any outcome"_s, u"Anything but a pass"_s});
    for (const EnumName<TestOutcome>& word : enumNames(TestOutcome{})) {
        m_outcome->addItem(capitalised(word.label.toString()));
    }
    QPushButton* save = widgets::button(u"exportTests"_s, u"Export…"_s, u"link"_s);
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->addWidget(widgets::bar({m_search, m_bucketFilter, m_suite, m_outcome, m_cellKey, save}));
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, m_log}, {520, 260}), 1);
    connect(m_search, &QLineEdit::textEdited, this, &SuitesPage::showTests);
    connect(m_suite, &QComboBox::activated, this, &SuitesPage::showTests);
    connect(m_outcome, &QComboBox::activated, this, &SuitesPage::showTests);
    connect(m_cellKey, &QComboBox::activated, this, &SuitesPage::showTests);
    connect(m_bucketFilter, &QPushButton::clicked, this, [this] {
        m_signature.clear();
        showTests();
    });
    connect(save, &QPushButton::clicked, this,
            [this] { exportReport(m_exporter, m_table->table(), u"results"_s, this); });
    connect(m_table, &TableView::chosen, this, &SuitesPage::showLog);
    return pane;
}

QWidget* SuitesPage::makeFiles()
{
    QPushButton* more = widgets::button(u"importMore"_s, u"Import…"_s);
    QPushButton* label = widgets::button(u"labelFile"_s, u"Set version or target…"_s);
    QPushButton* remove = widgets::button(u"removeSuiteFile"_s, u"Remove…"_s);
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->addWidget(widgets::bar({more, label, remove, nullptr}));
    layout->addWidget(m_files, 1);
    const auto file = [this] { return m_suites.results()->files.value(m_files->row()); };
    connect(more, &QPushButton::clicked, this, &SuitesPage::importRequested);
    connect(label, &QPushButton::clicked, this, [=, this] { askForLabels(m_suites, {file()}, this); });
    connect(m_files, &TableView::chosen, label, [=] { label->setEnabled(file().lacksVersion || file().lacksTarget); });
    connect(remove, &QPushButton::clicked, this, [=, this] {
        dialogs::confirm(this, u"Remove Results"_s,
                         u"Remove the results of %1 from the workspace? Decisions on buckets stay."_s.arg(file().path),
                         [this, id = file().id] { m_suites.removeFile(id); });
    });
    return pane;
}

void SuitesPage::showEvent(QShowEvent*)
{
    m_suites.setOnScreen(true);
}

void SuitesPage::hideEvent(QHideEvent*)
{
    m_suites.setOnScreen(false);
}

void SuitesPage::showResults()
{
    const SuiteResultsPtr results = m_suites.results();
    m_empty->setVisible(results->files.isEmpty());
    m_body->setHidden(results->files.isEmpty());
    QList<BarChart::Bar> bars;
    std::ranges::transform(results->totals(), std::back_inserter(bars), barOf);
    m_chart->setBars(bars);
    QStringList cellKeys{u"Every toolchain"_s};
    std::ranges::transform(results->columns, std::back_inserter(cellKeys), &CellKey::label);
    widgets::offer(m_cellKey, cellKeys);

    widgets::offer(m_suite, QStringList{u"Every suite"_s} + suitesIn(*results));
    // Each suite has columns of its own, so the page starts with the suite of the newest import.
    if (const qint64 newest = results->files.isEmpty() ? 0 : results->files.last().id;
        std::exchange(m_newestFile, newest) < newest) {
        m_suite->setCurrentText(suiteOfNewestFile(*results));
    }
    m_files->setTable(tables::suiteFiles(results));
    showTests();
}

void SuitesPage::showTests()
{
    SuiteResults::Filter filter{
        .text = m_search->text(), .notPassing = m_outcome->currentIndex() == 1, .signature = m_signature};
    if (m_outcome->currentIndex() >= firstOutcomeChoice) {
        filter.outcome = enumNames(TestOutcome{})[m_outcome->currentIndex() - firstOutcomeChoice].value;
    }
    if (m_suite->currentIndex() > 0) {
        filter.suite = m_suite->currentText();
    }
    if (m_cellKey->currentIndex() > 0) {
        filter.cellKey = m_suites.results()->columns.value(m_cellKey->currentIndex() - 1);
    }
    m_grid = TestGrid::of(m_suites.results(), filter);
    m_bucketFilter->setHidden(m_signature.isEmpty());
    m_bucketFilter->setToolTip(displaytext::toolTip(m_signature));
    m_table->setTable(tables::tests(m_suites.results(), m_grid.rows, m_grid.columns));
    m_table->setColumnHidden(0, !filter.suite.isEmpty());
    widgets::showCount(m_tabs, m_tabs->widget(0), u"Tests"_s, m_grid.rows.size());
}

void SuitesPage::showLog()
{
    const SuiteResults::Attempt* attempt =
        m_grid.attemptAt(m_table->row(), m_table->currentIndex().column() - nameColumns);
    m_logged = attempt ? attempt->id : 0;
    if (!attempt) {
        TextPane::Page page;
        page.note(m_grid.rows.isEmpty() ? u"No test matches."_s : u"The test has no result there."_s);
        m_log->setPage(page);
        return;
    }
    m_suites.readLog(m_logged, this, [this, results = m_grid.results, attempt](const TestLog& log) {
        if (attempt->id == m_logged) {
            m_log->setPage(pageOf(*results, *attempt, log));
        }
    });
}

} // namespace faultline
