#include "models/workspace/workspace.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace faultline;
using namespace faultline::test;

namespace {

struct Bench {
    Sandbox sandbox;
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));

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

    void oneDecisionCoversABucketAlsoInLaterImportsAndOtherWorkspaces()
    {
        Bench bench;
        bench.lit(50, "FAIL", "A 1");
        const QList<SuiteResults::Bucket> buckets = must(bench.workspace.results())->buckets;
        QCOMPARE(buckets.size(), 2);
        QCOMPARE(buckets[0].latest.size(), 50);
        VERIFY_CONTAINS(errorOf(bench.workspace.ruleOnBuckets({{buckets[0].signature, "absent"}})), "no finding");
        must(bench.workspace.ruleOnBuckets({{buckets[0].signature, {}, "the licence"}}));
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
        QCOMPARE(bench.import(samples + "/suites/openacc-vv-nvhpc.json").suiteResults, 1107);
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
