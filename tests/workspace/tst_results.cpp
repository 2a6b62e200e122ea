#include "models/formats/gzip.h"
#include "models/store/migrations/schema.h"
#include "models/store/suiteloading.h"
#include "models/store/suiterecords.h"
#include "models/workspace/workspacethread.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace faultline;
using namespace faultline::test;

namespace {

struct Bench {
    Sandbox sandbox;
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
    QDateTime start = QDateTime::currentDateTimeUtc();

    ImportOutcome import(const QString& path, const SuiteLabels& labels = {})
    {
        Inputs inputs = readInputs({path}, {});
        inputs.supply(labels);
        return must(workspace.import(inputs));
    }

    ImportOutcome lit(int expired, const QString& code, const QString& toolchain)
    {
        return import(sandbox.write("lit.json", litReport(expired, code)), {toolchain, "CPU"});
    }

    /// Imports a file without dates that was written this many days from now. Returns how many results were new.
    qsizetype night(const QString& text, int day)
    {
        QFile file(sandbox.write("night", text));
        QVERIFY(file.open(QIODevice::ReadWrite) && file.setFileTime(start.addDays(day), QFile::FileModificationTime));
        file.close();
        return import(file.fileName(), {"A 1", "CPU"}).suiteResults;
    }

    TestOutcome latest() { return must(workspace.results())->latest(0, 0)->outcome; }

    QList<qsizetype> counts(const QString& older, const QString& newer, const QString& oldTarget = {},
                            const QString& newTarget = {})
    {
        const ComparisonData all = must(workspace.comparisonData());
        const Comparison comparison = Comparison::of(
            all, {must(all.toolchainNamed(older)), must(all.toolchainNamed(newer)), oldTarget, newTarget});
        QList<qsizetype> list;
        for (const EnumName<Change>& change : enumNames(Change{})) {
            list << comparison.count(change.value);
        }
        return list;
    }
};

const QString samples = SOURCE_DIR "/../shared/samples";

} // namespace

class ResultsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSameFileAddsNothingAndALaterRunIsHistory()
    {
        Bench bench;
        QCOMPARE(bench.lit(0, "FAIL", "").unlabelled.size(), 1);
        QCOMPARE(bench.lit(0, "FAIL", "A 1").suiteResults, 0);
        QCOMPARE(bench.lit(0, "FAIL", "").unlabelled.size(), 0);
        QCOMPARE(bench.lit(0, "FAIL", "A 2").suiteResults, 52);
        QCOMPARE(bench.lit(0, "PASS", "A 2").suiteResults, 52);
        const SuiteResultsPtr results = must(bench.workspace.results());
        QCOMPARE(results->totals().size(), 2);
        QCOMPARE(results->totals()[1].total, 52);
        QCOMPARE(results->totals()[1].counts[TestOutcome::Pass], 52);
        QCOMPARE(results->history(results->testsThatMatch({.text = "wrong"}).value(0), 1).size(), 2);
    }

    void anOlderRunThatIsImportedLaterReplacesNothing()
    {
        Bench bench;
        bench.import(bench.sandbox.write("new.sum", "Test run by u on Wed Apr 4 10:00:00 2018\nFAIL: a.c\n"));
        bench.import(bench.sandbox.write("old.sum", "Test run by u on Tue Apr 3 10:00:00 2018\nPASS: a.c\n"));
        QCOMPARE(must(bench.workspace.results())->latest(0, 0)->outcome, TestOutcome::Fail);
    }

    void aNightThatEqualsAnEarlierOneIsTheLatest()
    {
        const QString report = R"(<testsuite><testcase name="a" time="%1">%2</testcase></testsuite>)";
        // Without timings the bytes are equal too, and only the time of writing tells the nights apart.
        for (const auto& [wednesday, day] :
             {std::pair(report.arg("3", "<failure/>"), -1), {report.arg("1", "<failure/>"), 1}}) {
            Bench bench;
            QCOMPARE(bench.night(report.arg("1", "<failure/>"), -3), 1);
            QCOMPARE(bench.night(report.arg("2", ""), -2), 1);
            QCOMPARE(bench.night(report.arg("1", "<failure/>"), -3), 0);
            QCOMPARE(bench.latest(), TestOutcome::Pass);
            QCOMPARE(bench.night(wednesday, day), 1);
            QCOMPARE(bench.night(wednesday, day), 0);
            QCOMPARE(bench.latest(), TestOutcome::Fail);

            const QString exported = bench.sandbox.path("all.json");
            must(bench.workspace.exportTo(exported, Workspace::Export::Everything));
            Bench other;
            QCOMPARE(other.import(exported).suiteResults, 3);
            QCOMPARE(other.import(exported).suiteResults, 0);
            QCOMPARE(other.latest(), TestOutcome::Fail);
        }
    }

    void aCopyOfAFileAddsNothingWhileItsResultsAreTheLatest()
    {
        Bench bench;
        bench.night("FAIL: a.c\n", -1);
        bench.night("PASS: b.c\n", -1);
        QCOMPARE(bench.night("FAIL: a.c\r\n", 1), 0);
    }

    void aFileThatAnEarlierReleaseStoredIsKnown()
    {
        Bench bench;
        Database database = openWorkspaceFile(bench.sandbox.workspace(), Database::Missing::Fail);
        const SuiteFile old{.digest = "6cf74971a12403a0fd06be29f28711aa9929e61037791f84f3d2906788cb06ef",
                            .imported = bench.start.addDays(-2),
                            .labels = {"A 1", "CPU"},
                            .lacksVersion = true,
                            .lacksTarget = true};
        suiterecords::add(database,
                          ParsedSuiteFile{old, {{.suite = "DejaGnu", .test = "a.c", .outcome = TestOutcome::Fail}}});
        QCOMPARE(bench.night("PASS: a.c\n", -1), 1);
        QCOMPARE(bench.night("FAIL: a.c\n", -3), 0);
        QCOMPARE(bench.night("FAIL: a.c\n", 1), 1);
    }

    void aLongerCopyOfALaunchReplacesAShorterOne()
    {
        const auto launch = [](Bench& bench, const QStringList& tests) {
            Database database = openWorkspaceFile(bench.sandbox.workspace(), Database::Missing::Fail);
            ParsedSuiteFile report{
                {.digest = "launch", .imported = bench.start, .origin = SuiteOrigin{{{"A", "1"}, "CPU"}}}};
            for (const QString& test : tests) {
                report.results << TestAttempt{.suite = "s", .test = test};
            }
            suiterecords::add(database, report);
            must(bench.workspace.exportTo(bench.sandbox.path("all.json"), Workspace::Export::Everything));
            return bench.sandbox.path("all.json");
        };
        Bench early;
        Bench late;
        const QString shorter = launch(early, {"a"});
        QCOMPARE(early.import(launch(late, {"a", "b", "c"})).suiteResults, 2);
        QCOMPARE(early.import(shorter).suiteResults, 0);
        QCOMPARE(must(early.workspace.results())->files.size(), 1);
        QCOMPARE(must(early.workspace.results())->attempts.size(), 3);
    }

    void aFolderGivesItsGzippedFilesAndOnlyLogsWithoutASummary()
    {
        Bench bench;
        writeFile(bench.sandbox.path("runs/a.sum.gz"), gzipped("=== a tests ===\nPASS: a.c\n"));
        writeFile(bench.sandbox.path("runs/a.log"), "=== a tests ===\nPASS: twice.c\n");
        writeFile(bench.sandbox.path("runs/b.log.gz"), gzipped("=== b tests ===\nPASS: b.c\n"));
        writeFile(bench.sandbox.path("runs/build.log"), "PASS: configure\n");
        writeFile(bench.sandbox.path("runs/lit.json.gz"), gzipped(suiteSample("lit")));
        const ImportOutcome outcome = bench.import(bench.sandbox.path("runs"));
        QCOMPARE(outcome.errors, QStringList());
        QCOMPARE(outcome.suiteResults, 8);
    }

    void loadingInStepsGivesOneStateOfTheWorkspace()
    {
        Bench bench;
        bench.lit(50, "FAIL", "A 1");
        const auto load = [&](const std::function<void()>& meanwhile) {
            Database database = openWorkspaceFile(bench.sandbox.workspace(), Database::Missing::Fail);
            SuiteLoading loading(5);
            for (int step = 0; !loading.results(); ++step) {
                loading.fetch(database);
                loading.build();
                if (step == 3) {
                    meanwhile();
                }
            }
            return loading.results();
        };
        const SuiteResultsPtr first = load([&] { bench.lit(0, "PASS", "A 2"); });
        QCOMPARE(first->attempts.size(), 52);
        VERIFY_CONTAINS(first->buckets.first().message, "has expired");
        QVERIFY(std::ranges::is_sorted(first->tests, {}, &SuiteResults::Test::name));
        const SuiteResultsPtr second = load([&] { must(bench.workspace.removeSuiteFile(first->files.first().id)); });
        QCOMPARE(second->attempts.size(), 52);
        QCOMPARE(second->totals().first().counts[TestOutcome::Pass], 52);
    }

    void loadingKeepsNoWriteWaitingAndFollowsTheOpenWorkspace()
    {
        Bench bench;
        bench.lit(0, "FAIL", "A 1");
        Bench other;
        other.night("PASS: a.c\n", 0);
        WorkspaceThread thread;
        QStringList events;
        const auto note = [&](const Result<SuiteResultsPtr>& results) {
            events << QString::number(must(results)->attempts.size());
        };
        thread.open(bench.sandbox.workspace(), Workspace::Missing::Fail, this, [](const Result<>&) {});
        QTRY_VERIFY(thread.isIdle());
        thread.readResults(this, note);
        thread.write([](Workspace& workspace) { return workspace.saveSearch({"name", "word"}); }, this,
                     [&](const Result<>&) { events << "stored"; });
        QTRY_COMPARE(events, (QStringList{"stored", "52"}));

        events.clear();
        thread.open(other.sandbox.workspace(), Workspace::Missing::Fail, this, [](const Result<>&) {});
        thread.readResults(this, note); // The old workspace still answers this.
        QTRY_COMPARE(events, QStringList{"1"});
    }

    void oneDecisionCoversABucketAlsoInLaterImportsAndOtherWorkspaces()
    {
        Bench bench;
        bench.lit(50, "FAIL", "A 1");
        const QList<SuiteResults::Bucket> buckets = must(bench.workspace.results())->buckets;
        QCOMPARE(buckets.size(), 2);
        QCOMPARE(buckets[0].latest.size(), 50);
        VERIFY_CONTAINS(errorOf(bench.workspace.ruleOnBucket(buckets[0].signature, "absent", {})), "no finding");
        must(bench.workspace.ruleOnBucket(buckets[0].signature, {}, "the licence"));
        bench.lit(0, "PASS", "A 2");
        bench.lit(7, "FAIL", "A 3");
        QCOMPARE(bench.counts("A 1", "A 2"), (QList<qsizetype>{0, 1, 0, 0, 1, 50}));
        QCOMPARE(bench.counts("A 2", "A 3"), (QList<qsizetype>{1, 0, 0, 0, 44, 7}));

        const QString exported = bench.sandbox.path("all.json");
        must(bench.workspace.exportTo(exported, Workspace::Export::Everything));
        Bench other;
        QCOMPARE(other.import(exported).suiteResults, 156);
        QCOMPARE(other.import(exported).suiteResults, 0);
        QCOMPARE(other.counts("A 2", "A 3"), bench.counts("A 2", "A 3"));
    }

    void theRealSamplesGiveTheirKnownAnswers()
    {
        if (!QFile::exists(samples)) {
            QSKIP("The samples are not beside this checkout.");
        }
        Bench bench;
        const auto sum = [&](const QString& family, const QList<TestOutcome>& outcomes) {
            int count = 0;
            for (const SuiteResults::Total& total : must(bench.workspace.results())->totals()) {
                for (const TestOutcome outcome :
                     total.cellKey.toolchain.family.startsWith(family) ? outcomes : QList<TestOutcome>()) {
                    count += total.counts[outcome];
                }
            }
            return count;
        };
        using enum TestOutcome;
        QCOMPARE(bench.import(samples + "/suites/openmp-vv-2018-04.json").suiteResults, 450);
        QCOMPARE((QList{sum("", {Pass}), sum("", {CompileFail}), sum("", {RunFail, Timeout})}), (QList{355, 31, 64}));
        const QList<qsizetype> xl = bench.counts("xlc 13.01.0006.0001", "xlc 13.01.0007.0000", "summitdev", "summit");
        QCOMPARE((QList{xl[0], xl[1], xl[2] + xl[3], xl[4], xl[5]}), (QList<qsizetype>{3, 0, 10, 54, 0}));
        const ImportOutcome acc = bench.import(samples + "/suites/openacc-vv-nvhpc.json");
        QCOMPARE(acc.suiteResults, 1107);
        QCOMPARE(acc.warnings, QStringList());
        QCOMPARE(acc.unlabelled.first().proposedToolchain, "NVHPC 21.5");
        QCOMPARE((QList{sum("nvc", {Pass}), sum("nvfortran", {Pass})}), (QList{393, 448}));

        for (const QString source : {"/pages", "/checkout"}) {
            bench.import(samples + source);
            const Comparison comparison =
                Comparison::of(must(bench.workspace.comparisonData()), {{"CCE", "20.0.2"}, {"CCE", "21.0.3"}});
            QStringList changes;
            for (const Comparison::Row& row : comparison.rows) {
                for (const Difference& pair : comparison.differencesOf(row)) {
                    if (comparison.idOf(row).contains("2e32") && pair.change == Change::Changed) {
                        changes << comparison.targets[pair.targets].newer.section(' ', 0, 0);
                    }
                }
            }
            QCOMPARE(changes, (QStringList{"MI300A", "MI300A"}));
        }
    }
};

QTEST_GUILESS_MAIN(ResultsTest)
#include "tst_results.moc"
