#include "models/domain/duplicates/likelyduplicates.h"
#include "models/domain/workflow/queues.h"
#include "tests/support/checkout.h"

using namespace faultline;
using namespace faultline::test;

class SearchTest : public QObject
{
    Q_OBJECT

private slots:
    void finds_data()
    {
        QTest::addColumn<QString>("ids");
        const auto row = [](const char* query, const char* ids) { QTest::newRow(query) << ids; };
        row("HSA_XNACK=1", "sum");
        row("hsa_xnack=0", "");
        row("!$omp", "fuzz/f1 sum");
        row("2**32", "sum");
        row("2*32", "");
        row("redu", "sum");
        row("z", "");
        row("IllegalAddress", "fuzz/f1");
        row("ports/tw", "ports/twin");
        row("made-up §9.9", "sum");
        row("\"unknown directive\"", "ports/loop ports/twin");
        row("\"directive unknown\"", "");
        row("NOT ( \" * ^", "");
        row("x' OR 1=1 --", "");
        row("family:alpha status:fixed", "ports/loop ports/twin");
        row("status:fixed status:open lang:c", "ports/loop ports/twin");
        row("version:10", "fuzz/f1 sum");
        row("version:1", "");
        row("version:\"Alpha 9.5\" twin", "ports/twin");
        row("target:unified -kind:unsupported", "fuzz/f1 sum");
        row("model:openacc", "");
        row("construct:reduction", "sum");
        row("legality:confirmed", "sum");
        row("regression:yes", "sum");
        row("has:ticket", "");
        row("is:duplicate family:", "fuzz/f1");
    }

    void finds()
    {
        Imported store;
        QTEST(store.list(QString::fromUtf8(QTest::currentDataTag())), "ids");
    }

    void editsAreFoundAtOnceAndUndoneOnesAreNot()
    {
        Imported store;
        store.edit(edits::setNotes("Größe matters"));
        store.edit(edits::setTickets("PR110270"));
        QCOMPARE(store.list("GRÖßE ticket:yes pr1102"), "sum");
        must(store.workspace.replay(EditKind::Undo));
        QCOMPARE(store.list("pr1102"), "");
    }

    void countsSayWhatAClickWouldLeave()
    {
        Imported store;
        const QString query = "status:fixed target";
        QMap<QString, qsizetype> counts;
        for (const FacetCount& count : countFacets(query, must(store.workspace.search(withoutFilters(query))))) {
            counts[keyOf(count.facet.kind) + ':' + count.facet.value] = count.findings;
        }
        QCOMPARE(counts["status:open"], 2);
        QCOMPARE(counts["language:c"], 2);
        QCOMPARE(counts.value("language:fortran", -1), 0);
        QCOMPARE(withFilterToggled(query, {FacetKind::Version, "Alpha 9.5"}), query + " version:\"Alpha 9.5\"");
        QCOMPARE(withFilterToggled(query, {FacetKind::Status, "fixed"}), "target");
    }

    void queuesFollowTheWork()
    {
        Imported store;
        const auto ready = [&](const QString& name) {
            return store.list(std::ranges::find(workQueues(), name, &WorkQueue::name)->query);
        };
        QCOMPARE(ready("Ready to report"), "");
        must(store.workspace.edit(QStringList{"sum", "fuzz/f1"}, edits::setVerdict(Legality::Legal, "fine")));
        QCOMPARE(store.list("verdict:none"), "ports/loop ports/twin");
        QCOMPARE(ready("Ready to report"), "sum");
        store.edit(edits::addTickets("PR1"));
        QCOMPARE(ready("Ready to report"), "");
        VERIFY_CONTAINS(store.list("is:unconfirmed"), "sum");
    }

    void aBulkEditIsOneStepOrNone()
    {
        Imported store;
        const QStringList ports{"ports/loop", "ports/twin"};
        VERIFY_CONTAINS(errorOf(store.workspace.edit(ports + QStringList{"sum"}, edits::groupUnder("fuzz/f1"))),
                        "sum: It cannot be a duplicate");
        QCOMPARE(store.list("is:edited"), "");
        must(store.workspace.edit(ports, edits::setDisposition(DispositionKind::OutOfScope, "host only")));
        QCOMPARE(store.list("is:set-aside"), ports.join(' '));
        QCOMPARE(must(must(store.workspace.replay(EditKind::Undo))).label(), "set-aside mark of 2 findings");
        QCOMPARE(store.list("is:set-aside"), "");
    }

    void likelyDuplicatesShareAFamilyAndAMessage()
    {
        Imported store;
        const auto likely = [&](const QString& id) {
            return likelyDuplicates(summarise(store.finding(id)), must(store.workspace.list()));
        };
        QCOMPARE(likely("ports/loop").size(), 1);
        QCOMPARE(likely("ports/loop")[0].summary.id, "ports/twin");
        QCOMPARE(likely("sum").size(), 0);
        store.edit(edits::setSameAs("ports/loop"), "ports/twin");
        QCOMPARE(likely("ports/loop").size(), 0);
    }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "tst_search.moc"
