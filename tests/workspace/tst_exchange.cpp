#include "models/formats/findingjson.h"
#include "models/workspace/edit/newfinding.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"
#include <QJsonDocument>
#include <QJsonObject>

using namespace faultline;
using namespace faultline::test;

namespace {

void addRun(Store& store, const QString& cellKey, const QString& observation, const QString& voidText = {})
{
    Run run = runOf(cellKey, observation);
    run.finding = "sum";
    run.machine = "lab";
    run.started = QDateTime::fromSecsSinceEpoch(1700000000);
    run.revision = store.finding().revision;
    run.flags = store.finding().values.flags;
    run.voidText = voidText;
    run.voidCause = voidText.isEmpty() ? VoidCause::None : VoidCause::Machine;
    run.observation.output += voidText.isEmpty() ? "" : "\xFF";
    must(store.workspace.addRuns({run}));
}

/// Adds something of every kind that a workspace can hold.
void fill(Imported& store)
{
    store.import(fixturePath("page.txt"));
    store.import(store.write("loose.jsonl", Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 9")));
    must(store.workspace.create(
        must(readNewFinding({.id = "own", .paths = {fixturePath("masked.f90")}, .check = {"ok", {"wrong"}}}, {}))));
    addRun(store, "GCC 12, CPU", "RUN_OK rc=0\nt= 9");
    addRun(store, "GCC 11, CPU", "RUN_OK rc=0\nt= 9", "cancelled");
    store.edit(edits::setVerdict(Legality::Legal, "first"));
    store.edit(edits::setVerdictReason("second"));
    store.edit(edits::moveCell(cellKeyOf("Beta 2.0, Small"), "the same"));
    store.edit(edits::setNotes("a\nb"), "demo/row-sum");
    must(store.workspace.saveSearch({"mine", "family:alpha"}));
}

} // namespace

class ExchangeTest : public QObject
{
    Q_OBJECT

private slots:
    void theWebsitesDataGivesAFindingThatACheckoutOutranks()
    {
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        writeFile(sandbox.path("site/data/issues/sum.json"),
                  readBytes(fixturePath("issue.json")).replace("\"envs\": 1", "\"envs\": 1.0"));
        QCOMPARE(store.import(sandbox.path("site")).added, QStringList{"sum"});
        const Finding finding = store.finding();
        QCOMPARE(stateOf(finding.matrix, "Alpha 10.10, MI250X"), "fails-like");
        QCOMPARE(finding.matrix.find(cellKeyOf("Alpha 9.5, MI250X"))->cautions, QList{Caution::OneEnvironment});
        QCOMPARE(describeField(Field::Citations, finding.values), "OpenMP 5.2 §9.9 p.100 l.3-5");

        store.edit(edits::setVerdict(Legality::Legal, "fine"));
        store.import(Checkout(sandbox).root());
        store.import(fixturePath("issue.json"));
        QCOMPARE(store.finding().values.title, "a reduction loses a term");
        QCOMPARE(store.list("verdict:legal"), "sum");
    }

    void aListOfIssuesKeepsItsStatusesAndInventsNoCells()
    {
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        const ImportOutcome report = store.import(sandbox.write(
            "issues.json",
            "[{\"id\": \"a\", \"title\": \"A\", \"status\": \"fixed\", \"status_version\": \"AFAR 24.4.0\",\n"
            "  \"regression\": true, \"targets_failing\": [\"mi250x\"], \"search\": \"ftn-1725\", "
            "\"fams\": {\"afar\": {\"status\": \"fixed\"}}},\n {\"id\": \"b\", \"title\": \"B\", \"status\": \"splendid\"}]"));
        VERIFY_CONTAINS(report.warnings.value(0), "issues.json:3: “b”");
        QCOMPARE(store.finding("a").status.label(), "Fixed in 24.4.0");
        QCOMPARE(store.finding("a").matrix.cells.size(), 0);
        QCOMPARE(store.list("family:afar regression:yes target:MI250X ftn-1725"), "a");

        const QString issue = "{\"id\": \"a\", \"title\": \"A\", \"status\": \"open\"";
        store.import(sandbox.write("shown.json", issue + ", \"source\": \"end\"}"));
        store.edit(edits::setVerdict(Legality::Legal, "fine"), "a");
        store.import(sandbox.write("listed.json", '[' + issue + "}]"));
        QCOMPARE(store.list("verdict:legal"), "a");
    }

    void looseRowsCountOnceAndWaitForTheirCheckout()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        Store store(sandbox.workspace());
        const QString loose = sandbox.path("new.jsonl.gz");
        must(offtarget::writeRowFile(loose, Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 7")));
        VERIFY_CONTAINS(store.import(loose).warnings.value(0), "no imported checkout");
        store.import(checkout.root());
        QCOMPARE(stateOf(store.finding().matrix, "Alpha 9.5, Big copy"), "unknown: varies between environments");

        const qsizetype runs = store.finding().runs.size();
        store.import(loose);
        store.import(checkout.path("rows.jsonl"));
        QCOMPARE(store.finding().runs.size(), runs);
        VERIFY_CONTAINS(
            store.import(sandbox.write("stray.jsonl", Checkout::row("sum", "alpha11", 0, "a", "RUN_OK rc=0")))
                .warnings.value(0),
            "stray.jsonl:1: the checkout does not know");
    }

    void anExportImportsAgainWithoutLoss_data()
    {
        QTest::addColumn<bool>("asJson");
        QTest::newRow("JSON") << true;
        QTest::newRow("the workspace itself") << false;
    }

    void anExportImportsAgainWithoutLoss()
    {
        QFETCH(bool, asJson);
        Imported store;
        fill(store);
        must(store.workspace.exportTo(store.path("all.json"), Workspace::Export::Everything));
        Store copy(store.path("copy.faultline"));
        for (int round = 0; round < 2; ++round) {
            const ImportOutcome report = copy.import(asJson ? store.path("all.json") : store.workspace.path());
            QCOMPARE(report.errors + report.warnings + report.updated, QStringList());
            QCOMPARE(copy.listWithoutNews(), store.listWithoutNews());
            QCOMPARE(copy.list("is:unread"), store.list("is:unread"));
            for (const QString& id : store.list().split(' ')) {
                QCOMPARE(findingJson(copy.finding(id)), findingJson(store.finding(id)));
                QCOMPARE(copy.finding(id).runs, store.finding(id).runs);
            }
        }
        QCOMPARE(must(copy.workspace.savedSearches()), (QList<SavedSearch>{{"mine", "family:alpha"}}));
    }

    void anExportNeverReplacesAWorkspace()
    {
        Imported store;
        const Store other(store.path("other.faultline"));
        for (const QString& path : {store.workspace.path(), other.workspace.path()}) {
            VERIFY_CONTAINS(errorOf(store.workspace.exportTo(path, Workspace::Export::Everything)), "workspace");
        }
    }

    void aMergeKeepsBothSidesOfAConflict()
    {
        Imported mine;
        Store theirs(mine.path("theirs.faultline"));
        theirs.import(mine.checkout.root());
        mine.edit(edits::setVerdict(Legality::Legal, "mine"));
        theirs.edit(edits::setVerdict(Legality::Illegal, "theirs"));
        theirs.edit(edits::setNotes("only theirs"));
        addRun(theirs, "GCC 12, CPU", "RUN_OK rc=0\nt= 9");

        VERIFY_CONTAINS(mine.import(theirs.workspace.path()).warnings.value(0),
                        "has decided the verdict of “sum” otherwise");
        QCOMPARE(describeField(Field::Verdict, mine.finding().values), "Legal: mine");
        QCOMPARE(mine.finding().values.notes, "only theirs");
        QCOMPARE(stateOf(mine.finding().matrix, "GCC 12, CPU"), "correct");
        QCOMPARE(mine.list("is:conflict"), "sum");

        mine.edit(edits::setVerdictReason("mine."));
        mine.edit(edits::setVerdictReason("mine"));
        QCOMPARE(mine.list("is:conflict"), "sum");

        mine.edit(edits::takeMerged(Field::Verdict));
        QCOMPARE(describeField(Field::Verdict, mine.finding().values), "Illegal: theirs");
        must(mine.workspace.replay(EditKind::Undo));
        QCOMPARE(mine.list("is:conflict"), "sum");
        mine.edit(edits::keepMine(Field::Verdict));
        mine.import(theirs.workspace.path());
        QCOMPARE(mine.list("is:conflict"), "");
        QCOMPARE(describeField(Field::Verdict, mine.finding().values), "Legal: mine");
    }

    void mergingBothWaysKeepsEachSidesOwnVerdict()
    {
        Imported first;
        Store second(first.path("second.faultline"));
        second.import(first.checkout.root());
        first.edit(edits::setVerdict(Legality::Legal, "one"));
        second.edit(edits::setVerdict(Legality::Illegal, "two"));
        first.import(second.workspace.path());
        first.edit(edits::setVerdictReason("one, reworded"));
        second.import(first.workspace.path());
        QCOMPARE(describeField(Field::Verdict, second.finding().values), "Illegal: two");
        QCOMPARE(describeField(Field::Verdict, second.finding().mergeConflicts.value(0).decision.value),
                 "Legal: one, reworded");
        second.edit(edits::takeMerged(Field::Verdict));
        QCOMPARE(second.list("is:conflict"), "");
    }

    void aMergeBringsNewerRowsOrSaysThatItHasOthers()
    {
        Imported theirs;
        Store copy(theirs.path("copy.faultline"));
        Store own(theirs.path("own.faultline"));
        copy.import(theirs.workspace.path());
        own.import(theirs.checkout.root());
        theirs.checkout.writeRows("b", Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 7"));
        QFile::remove(theirs.checkout.finding("fuzz/f1.f90"));
        theirs.refresh();

        QCOMPARE(copy.import(theirs.workspace.path()).summary(),
                 "1 finding updated, 2 unchanged, 1 gone from the source.");
        QCOMPARE(copy.listWithoutNews(), theirs.listWithoutNews());
        VERIFY_CONTAINS(own.import(theirs.workspace.path()).warnings.value(0), "other result rows for 1 finding");
    }

    void exportedRowsCountOnlyForTheirFlags()
    {
        Imported store;
        addRun(store, "GCC 12, CPU", "RUN_OK rc=0\nt= 9");
        must(store.workspace.exportTo(store.path("reruns.jsonl"), Workspace::Export::Reruns));
        const Checkout other(store.sandbox(), "other");
        replaceIn(other.path("data/vendor/checks/cases.json"), "\"lang\"", "\"opt\": \"-O3\", \"lang\"");
        Store elsewhere(store.path("other.faultline"));
        VERIFY_CONTAINS(store.import(other.root()).warnings.value(0), "is no longer refreshed");
        elsewhere.import(other.root());
        elsewhere.import(store.path("reruns.jsonl"));
        QCOMPARE(stateOf(elsewhere.finding().matrix, "GCC 12, CPU"), "unknown: not run");
    }

    void undoDoesNotWipeOutWhatWasMergedSince()
    {
        Imported mine;
        mine.edit(edits::setVerdict(Legality::Legal, "at first sight"));
        Store theirs(mine.path("theirs.faultline"));
        theirs.import(mine.workspace.path());
        theirs.edit(edits::setVerdict(Legality::Illegal, "a race"));
        mine.import(theirs.workspace.path());
        QVERIFY(!must(mine.workspace.replay(EditKind::Undo)));
        QCOMPARE(describeField(Field::Verdict, mine.finding().values), "Illegal: a race");
    }

    void rerunsExportAsRowsThatGiveTheSameCells()
    {
        Imported store;
        VERIFY_CONTAINS(errorOf(store.workspace.exportTo(store.path("none.jsonl"), Workspace::Export::Reruns)),
                        "no reruns");
        addRun(store, "Alpha 9.5, Big copy", "RUN_FAIL rc=139\nfault");
        addRun(store, "GCC 12, CPU", "RUN_OK rc=0\nt= 9");
        addRun(store, "GCC 11, CPU", "RUN_OK rc=0\nt= 9", "ran on the host");
        must(store.workspace.exportTo(store.path("reruns.jsonl"), Workspace::Export::Reruns));
        const QJsonObject row =
            QJsonDocument::fromJson(readBytes(store.path("reruns.jsonl")).split('\n').first()).object();
        QCOMPARE(row["tc"].toString() + ' ' + row["machine"].toString() + ' ' + row["obs"].toString(),
                 "alpha9 one RUN_FAIL rc=139 signal=11\nfault");
        QCOMPARE(row["mode"], 0);

        Store other(store.path("other.faultline"));
        other.import(store.checkout.root());
        for (Store* each : {&other, static_cast<Store*>(&store)}) {
            each->import(store.path("reruns.jsonl"));
        }
        QCOMPARE(other.finding().runs.size(), store.finding().runs.size());
        QCOMPARE(summarise(other.finding()).tiles, summarise(store.finding()).tiles);
        QCOMPARE(stateOf(other.finding().matrix, "GCC 11, CPU"), "unknown: no result");
    }
};

QTEST_GUILESS_MAIN(ExchangeTest)
#include "tst_exchange.moc"
