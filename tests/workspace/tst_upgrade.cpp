#include "models/domain/program/revision.h"
#include "models/store/journal.h"
#include "models/store/keys/codec.h"
#include "models/store/migrations/schema.h"
#include "models/workspace/edit/draftedits.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace faultline;
using namespace faultline::test;

namespace {

void makeFormat1(const QString& path)
{
    Database(path, Database::Missing::Create).executeScript(readBytes(fixturePath("workspace-1.sql")));
}

/// Adds to the fixture's finding "masked" what format 1 would have stored.
struct OldWorkspace : Sandbox {
    Reproducer program{{{"masked.f90", readFile(fixturePath("masked.f90"))}}};
    QString revision = format1RevisionOf(program);

    OldWorkspace() { makeFormat1(workspace()); }

    void decide(const Decision& decision) const
    {
        Database database(workspace(), Database::Missing::Fail);
        journal::record(database, {{"masked", decision.field, {}, "after", decision}}, "triager", {});
    }

    void addRun(const QString& id, const std::function<void(Run&)>& change) const
    {
        Run run = runOf("GCC 12.2.0, CPU", "RUN_OK rc=0\n");
        run.id = id;
        run.finding = "masked";
        run.revision = revision;
        change(run);
        Database(workspace(), Database::Missing::Fail)
            .execute("INSERT INTO run (name, finding, output, body) VALUES (?, 6, 2, ?)", id, encode(run));
    }
};

} // namespace

class UpgradeTest : public QObject
{
    Q_OBJECT

private slots:
    void theOldRevisionIsWhatFormat1Stored()
    {
        const OldWorkspace old;
        Database database(old.workspace(), Database::Missing::Fail);
        for (Statement rows = database.query("SELECT revision, body FROM fact"); rows.next();) {
            QCOMPARE(format1RevisionOf(decode<ImportedFinding>(rows.text(1)).ownFiles()), rows.text(0));
        }
        QCOMPARE_NE(old.revision, old.program.revision());
    }

    void theReleasedDemoOpensWithEveryRunVerdictAndCitation()
    {
        const QString path = fixturePath("export-1.json");
        const QJsonObject released = QJsonDocument::fromJson(readBytes(path)).object();
        QCOMPARE(released["faultline_workspace"], 1);
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        store.import(path);
        qsizetype runs = 0;
        qsizetype verdicts = 0;
        qsizetype citations = 0;
        for (const QJsonArray findings = released["findings"].toArray(); const QJsonValue stored : findings) {
            const Finding finding = store.finding(stored["id"].toString());
            QCOMPARE(finding.runs.size() + finding.sideRuns.size(), stored["runs"].toArray().size());
            QVERIFY(std::ranges::all_of(finding.runs, [&](const Run& run) { return finding.counts(run); }));
            QVERIFY(!finding.hasStaleVerdict());
            verdicts += finding.values.verdict ? 1 : 0;
            for (const Control& control : finding.controls) {
                VERIFY_CONTAINS(control.results, "correct");
            }
            runs += stored["runs"].toArray().size();
            citations += finding.values.citations.size();
        }
        QCOMPARE(runs, 570);
        QCOMPARE(verdicts, 10);
        QCOMPARE(citations, 13);
    }

    void overrulesVoidedRunsAndTheUndoHistoryStillHold()
    {
        const OldWorkspace old;
        old.addRun("leak", [](Run& run) { run.voidText = "stopped at Faultline's memory limit of 200 MiB"; });
        old.addRun("cancelled", [](Run& run) { run.voidText = "cancelled"; });
        old.addRun("elsewhere", [](Run& run) { run.revision = "another program"; });
        old.decide({Field::Voidings, {.voidings = {{cellKeyOf("GCC 12.2.0, CPU"), "leak", {}, "why", old.revision}}}});
        old.decide({Field::Verdict, {.verdict = Verdict{Legality::Illegal, {}, {}, {}, old.revision}}});

        Store store(old.workspace());
        QCOMPARE(stateOf(store.finding("masked").matrix, "GCC 12.2.0, CPU"), "correct");
        QCOMPARE(store.finding("masked").matrix.cells[1].runs, 1);
        QCOMPARE(store.list("verdict:illegal"), "masked");
        must(store.workspace.replay(EditKind::Undo));
        QVERIFY(store.list("verdict:legal").contains("masked"));
        must(store.workspace.replay(EditKind::Undo));
        QCOMPARE(stateOf(store.finding("masked").matrix, "GCC 12.2.0, CPU"), "unknown: a run ran out of memory");
    }

    void aKeptProgramWithStepsKeepsItsRuns()
    {
        OldWorkspace old;
        old.program.build = "$FC masked.f90 -o repro";
        old.decide({Field::Program, {.program = Revision{old.program, "draft", old.revision}}});
        old.addRun("trial", [&](Run& run) {
            std::tie(run.revision, run.purpose, run.variant) =
                std::tuple(format1RevisionOf(old.program), Purpose::Trial, "draft");
        });

        Store store(old.workspace());
        const Finding finding = store.finding("masked");
        QCOMPARE(stateOf(finding.matrix, "GCC 12.2.0, CPU"), "correct");
        QCOMPARE(must(finding.values.program).base, finding.sourceRevision);
        QVERIFY(finding.hasStaleVerdict());
        store.edit(edits::restoreProgram(), "masked");
        QCOMPARE(store.finding("masked").status.label(), "Fixed in 12.2.0");
        QVERIFY(!store.finding("masked").hasStaleVerdict());
    }

    void oldRunsStopDecidingWhenALimitChangesLater()
    {
        const OldWorkspace old;
        Store store(old.workspace());
        store.edit(edits::setRunSeconds("1"), "masked");
        QCOMPARE(store.finding("masked").status.standing, Standing::NotRun);
    }

    void aJobThatWasLeftRunningCounts()
    {
        const OldWorkspace old;
        Store store(old.workspace());
        const Finding finding = store.finding("masked");
        const QList<PlannedRun> runs = must(store.workspace.openJobs()).value(0).runs;
        QVERIFY(!runs.isEmpty());
        for (const PlannedRun& planned : runs) {
            QCOMPARE(finding.recipe.whyStale(planned.run), "");
        }
    }

    void rowsThatFormat1ExportedCount()
    {
        const OldWorkspace old;
        Store store(old.workspace());
        const auto row = [&](const QString& id, const QString& toolchain, const QString& observation) {
            const QJsonObject own{
                {"run", id}, {"revision", old.revision}, {"toolchain", toolchain}, {"target", "CPU"}, {"flags", ""}};
            return QJsonDocument(QJsonObject{{"case", "masked"},
                                             {"tc", toolchain},
                                             {"machine", "m"},
                                             {"env", "a"},
                                             {"obs", observation},
                                             {"faultline", own}})
                       .toJson(QJsonDocument::Compact) +
                   '\n';
        };
        store.import(old.write("old.jsonl", row("1", "GCC 13", "RUN_OK rc=0\nn=1") +
                                                row("2", "GCC 14", "RUN_OK rc=0\nn=1") +
                                                row("3", "GCC 14", "HARNESS_ERROR stopped after 64 MiB of output")));
        QCOMPARE(stateOf(store.finding("masked").matrix, "GCC 13, CPU"), "correct");
        QCOMPARE(stateOf(store.finding("masked").matrix, "GCC 14, CPU"), "unknown: a run printed too much");
    }

    void otherRulesRebuildTheCaches_data()
    {
        QTest::addColumn<bool>("upgraded");
        QTest::newRow("format 1") << false;
        QTest::newRow("format 2") << true;
    }

    void otherRulesRebuildTheCaches()
    {
        QFETCH(bool, upgraded);
        const OldWorkspace old;
        if (upgraded) {
            must(Workspace::open(old.workspace(), Workspace::Missing::Fail));
            Database(old.workspace(), Database::Missing::Fail).execute("UPDATE cache_stamp SET rules = rules - 1");
        }
        Database(old.workspace(), Database::Missing::Fail)
            .executeScript("UPDATE summary SET standing = 'mixed'; UPDATE card SET readings = x''");
        Store store(old.workspace());
        for (const Summary& summary : must(store.workspace.list())) {
            QCOMPARE(summary.status, store.finding(summary.id).status);
        }
        QCOMPARE(Comparison::of(must(store.workspace.comparisonData()), {{"GCC", "11.3.0"}, {"GCC", "12.2.0"}})
                     .count(Change::Fixed),
                 1);
    }

    void suiteResultsAndTheirRulingsMeetLaterImports()
    {
        const Sandbox sandbox;
        makeFormat1(sandbox.workspace());
        Database(sandbox.workspace(), Database::Missing::Fail).executeScript(R"(
            DELETE FROM suite_file; DELETE FROM bucket_ruling;
            INSERT INTO suite_file VALUES (9, '{"path": "old.xml"}');
            INSERT INTO suite_result VALUES (NULL, 9, '(empty)', 't', 'A 1', 'CPU', 'fail', 1, '', 'fail: error: ‘x’ is bad'),
                                            (NULL, 9, 'OpenMP V&V', 'tests/5.1/a.c', 'A 1', 'CPU', 'pass', 1, '', '');
            INSERT INTO bucket_ruling VALUES ('fail: error: ‘x’ is bad', '{"signature": "fail: error: ‘x’ is bad", "why": "mine"}');)");
        const SuiteResultsPtr results =
            must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Fail)).results());
        QCOMPARE(results->tests[0].suite + ", " + results->tests[1].spec, "CTest, OpenMP 5.1");
        QCOMPARE(results->buckets[0].signature,
                 signatureOf(TestAttempt{.outcome = TestOutcome::Fail, .log = {.output = "error: ‘x’ is bad"}}));
        QVERIFY(results->buckets[0].isDismissed());
    }

    void runsStillNeverChange()
    {
        const OldWorkspace old;
        Database database = openWorkspaceFile(old.workspace(), Database::Missing::Fail);
        QVERIFY_THROWS_EXCEPTION(StoreError, database.execute("UPDATE run SET body = '{}'"));
    }
};

QTEST_GUILESS_MAIN(UpgradeTest)
#include "tst_upgrade.moc"
