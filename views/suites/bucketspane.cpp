#include "views/suites/bucketspane.h"

#include "models/items/displaytext.h"
#include "models/items/suitetables.h"
#include "models/state/compare/importedsuites.h"
#include "models/state/compare/testgrid.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/tableview.h"
#include "views/common/textpane.h"
#include "views/common/widgets.h"
#include "views/entry/newfindingdialog.h"

namespace faultline {

BucketsPane::BucketsPane(ImportedSuites& suites, FindingList& list, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_suites(suites),
      m_list(list),
      m_editor(editor),
      m_table(new TableView(u"buckets"_s, u"Failures by signature"_s)),
      m_detail(new TextPane(u"bucketDetail"_s, u"The selected bucket"_s)),
      m_open(widgets::button(u"openLinked"_s, u"Open its finding"_s, u"link"_s)),
      m_takeBack(widgets::button(u"takeBackRuling"_s, u"Take the decision back"_s, u"link"_s))
{
    QPushButton* link = widgets::button(u"linkBucket"_s, u"Link to a finding…"_s);
    QPushButton* dismiss = widgets::button(u"dismissBucket"_s, u"Dismiss…"_s);
    QPushButton* create = widgets::button(u"bucketToFinding"_s, u"New finding…"_s);
    QPushButton* tests = widgets::button(u"bucketTests"_s, u"Show its tests"_s, u"link"_s);
    m_actions = widgets::bar({link, dismiss, create, tests, m_open, m_takeBack, nullptr});
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_actions);
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, m_detail}, {440, 340}), 1);

    connect(link, &QPushButton::clicked, this, &BucketsPane::link);
    connect(dismiss, &QPushButton::clicked, this, &BucketsPane::dismiss);
    connect(create, &QPushButton::clicked, this, &BucketsPane::makeFinding);
    connect(tests, &QPushButton::clicked, this, [this] { emit testsRequested(bucket().signature); });
    connect(m_open, &QPushButton::clicked, this,
            [this] { emit findingRequested(bucket().ruling.value_or(BucketRuling()).finding); });
    connect(m_takeBack, &QPushButton::clicked, this, [this] { m_suites.takeBackRuling(bucket().signature); });
    connect(m_table, &TableView::chosen, this, &BucketsPane::showBucket);
}

void BucketsPane::showResults(const SuiteResultsPtr& results)
{
    m_results = results;
    m_table->setTable(tables::buckets(results));
}

SuiteResults::Bucket BucketsPane::bucket() const
{
    return m_results->buckets.value(m_table->row());
}

void BucketsPane::showBucket()
{
    const SuiteResults::Bucket shown = bucket();
    m_log = {};
    m_actions->setEnabled(m_table->row() >= 0);
    m_takeBack->setVisible(shown.ruling.has_value());
    m_open->setVisible(shown.ruling && !shown.isDismissed());
    m_suites.readLog(m_results->attempts.value(shown.newest).id, this, [this, shown](const TestLog& log) {
        if (shown.signature == bucket().signature) {
            m_log = log;
            showDetail();
        }
    });
}

void BucketsPane::showDetail()
{
    const SuiteResults::Bucket shown = bucket();
    TextPane::Page page;
    if (m_table->row() < 0) {
        page.note(u"No test fails."_s);
        m_detail->setPage(page);
        return;
    }
    page.heading(shown.signature);
    if (const std::optional<BucketRuling>& ruling = shown.ruling) {
        page.text(u"%1 (%2, %3)"_s.arg(capitalised(tables::rulingText(shown)), ruling->author,
                                       displaytext::time(ruling->date)));
    }
    QStringList cellKeys;
    for (const int attempt : shown.latest) {
        appendOnce(cellKeys, m_results->columns[m_results->attempts[attempt].column].label());
    }
    page.note(cellKeys.isEmpty() ? u"Later runs have replaced all its failures."_s : u"On "_s + cellKeys.join(u"; "_s));
    for (const Summary& like : findingsLike(shown, m_list.all()).mid(0, 5)) {
        page.text(u"The same message as %1: %2"_s.arg(like.id, like.title));
    }
    page.heading(m_results->tests[m_results->attempts[shown.newest].test].name, u"its latest failure"_s);
    if (m_log.output.isEmpty()) {
        page.note(u"The file has no output for it."_s);
    } else {
        page.code(m_log.output);
    }
    page.note(m_log.command);
    m_detail->setPage(page);
}

void BucketsPane::link()
{
    const QList<Summary> like = findingsLike(bucket(), m_list.all());
    auto* dialog = new AskDialog(
        {u"Link to a Finding"_s,
         like.isEmpty() ? u"No finding has this message. Type any part of an id."_s
                        : u"This one has the same message: "_s + like.first().title,
         u"The finding's id"_s, u"Link"_s},
        [this, signature = bucket().signature](const QString& id, QObject* context, const AskDialog::Done& done) {
            m_suites.linkBucket(signature, id, context, done);
        },
        this);
    dialog->field().setText(like.value(0).id);
    new IdCompleter(m_list, &dialog->field());
    dialogs::open(dialog);
}

void BucketsPane::dismiss()
{
    dialogs::open(new AskDialog(
        {u"Dismiss the Bucket"_s,
         u"Failures with this signature will count as unknown in comparisons, also those of later imports."_s,
         u"Why, such as: the licence had expired"_s, u"Dismiss"_s},
        [this, signature = bucket().signature](const QString& why, QObject* context, const AskDialog::Done& done) {
            m_suites.dismissBucket(signature, why, context, done);
        },
        this));
}

void BucketsPane::makeFinding()
{
    const SuiteResults::Bucket shown = bucket();
    auto* dialog = new NewFindingDialog(m_editor, findingFromBucket(*m_results, shown, m_log), this);
    connect(dialog, &NewFindingDialog::created, this,
            [this, shown](const QString& id) { m_suites.linkBucket(shown.signature, id); });
    dialogs::open(dialog);
}

} // namespace faultline
