#include "buildtools.h"
#include "models/domain/planning/remainder.h"
#include "models/domain/report/releasereport.h"
#include "models/jobs/resubmission.h"
#include "models/jobs/suites/suitereading.h"
#include "models/remote/script/suitejobs.h"
#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

namespace {

using Outcomes = QMap<QString, QString>;

QJsonObject withC(const QJsonObject& machine, int parallel = 2)
{
    QJsonObject entry = withToolchain(machine, {{"cc", "gcc-12"}});
    entry["parallel"] = parallel;
    return entry;
}

struct SuiteRig : Rig {
    using Rig::Rig;

    TestSuitePtr read(const SuiteSource& source)
    {
        if (source.machine.isEmpty()) {
            return must(readLocalSuite(source));
        }
        return must(readFetchedSuite(source, must(fetch(source))));
    }

    Result<QByteArray> fetch(const SuiteSource& source)
    {
        std::optional<Result<QByteArray>> packed;
        fetchSuite(jobs.queueFor(machine), source, &jobs, [&](const Result<QByteArray>& bytes) { packed = bytes; });
        return QTest::qWaitFor([&] { return packed.has_value(); }, patienceMs) ? must(packed) : fail("no answer");
    }

    JobPlan plan(const SuiteSource& source)
    {
        const TestSuitePtr suite = read(source);
        return must(planSuite(machine, *suite, testsIn(*suite, cellsForSuite(machine, *suite)), 1)).first();
    }

    Result<Outcome> runSuite(const SuiteSource& source)
    {
        jobs.launch(machine, plan(source), FollowMode::Wait);
        return wait();
    }

    SuiteResultsPtr results() { return must(workspace.results()); }

    /// Returns the keys of each test's outcomes, from its first attempt to its last, by the last part of its name.
    Outcomes histories()
    {
        Outcomes all;
        const SuiteResultsPtr stored = results();
        for (const SuiteResults::Attempt& attempt : stored->attempts) {
            QString& history = all[stored->tests[attempt.test].name.section('/', -1)];
            history = (history + ' ' + keyOf(attempt.outcome)).trimmed();
        }
        return all;
    }

    TestLog logOf(const QString& test)
    {
        const SuiteResultsPtr stored = results();
        for (qsizetype row = 0; row < stored->tests.size(); ++row) {
            if (stored->tests[row].name.endsWith(test)) {
                return must(workspace.logOf(stored->latest(row, 0)->id));
            }
        }
        return {};
    }
};

} // namespace

class SuiteRunsTest : public QObject
{
    Q_OBJECT

    Lab m_lab;

private slots:
    void openMpTestsAreJudgedByWhatTheySay()
    {
        SuiteRig rig(withC(m_lab.machine()));
        QCOMPARE(must(rig.runSuite({.folder = fixturePath("suites/openmp"), .machine = "lab"})), Outcome::Finished);
        QCOMPARE(rig.histories(), (Outcomes{{"test_offload.c", "pass"},
                                            {"test_says_failed.c", "run-fail run-fail"},
                                            {"test_counts_errors.c", "run-fail run-fail"},
                                            {"test_ends_early.c", "unresolved"},
                                            {"test_skips.c", "skipped"},
                                            {"test_omp_cancellation_env_true.c", "pass"},
                                            {"test_masked.F90", "pass"},
                                            {"test_masked_filter.F90", "pass"}}));
        const SuiteResultsPtr results = rig.results();
        QCOMPARE(results->columns.first().label(), "GCC " + gfortranVersion(12) + ", CPU");
        QCOMPARE(results->tests[0].suite + ", " + results->tests[0].spec, "OpenMP V&V, OpenMP 4.5");
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());

        // The stored program tells this failure from a pass, although both exit 0.
        const Classifier classifier(must(Workspace::programIn(rig.logOf("test_says_failed.c"))).check);
        QCOMPARE(classifier.classify(Observation{Stage::RunOk, 0, "Test failed."}), RunClass::Reproduces);
        QCOMPARE(classifier.classify(Observation{Stage::RunOk, 0, "Test passed."}), RunClass::Pass);
    }

    void eachOpenAccSubTestHasItsOwnResult()
    {
        SuiteRig rig(withC(m_lab.machine()));
        must(rig.runSuite({.folder = fixturePath("suites/openacc"), .retries = 0}));
        QCOMPARE(rig.histories(), (Outcomes{{"mask.c T1", "pass"},
                                            {"mask.c T2", "run-fail"},
                                            {"mask.c T3", "run-fail"},
                                            {"mask.c T4", "compile-fail"},
                                            {"mask.c T9", "run-fail"}, // Its bit does not fit into an exit status.
                                            {"total.F90 T1", "pass"}}));
        QCOMPARE(rig.results()->tests[1].spec, "OpenACC 2.5");
        VERIFY_CONTAINS(rig.logOf("mask.c T2").command, "-DT1 -DT3 -DT4 -DT9");
    }

    void aFolderOfProgramsIsASuite()
    {
        SuiteRig rig(withC(m_lab.machine()));
        const auto write = [&](const QString& name, const QString& text) {
            writeFile(rig.sandbox.path("my $tests/" + name), text.toUtf8());
        };
        const QString seen = rig.sandbox.path("seen");
        write("lib/answer.f90", "module answer\ninteger :: n = 42\nend module\n");
        write("uses module.f90", program("use answer\nif (n /= 42) error stop"));
        write("says.f90", program("print *, 'FAILED: the sum'"));
        write("zero.f90", program("print '(a)', 'FAIL: 0 != 42'"));
        write("c/crashes.c", "#include <stdio.h>\nint main(void) { puts(\"part 1: Test skipped\"); return 3; }\n");
        write("counts.f90", program("print *, 'FAILED: 0'"));
        write("flaky.f90", program("logical :: seen\ninquire(file=&\n'" + seen + "', exist=seen)\nopen(9, file=&\n'" +
                                   seen + "')\nwrite(9, *) 1\nif (.not. seen) error stop"));
        write("include/util/twice.h", "int twice(int n);\n");
        write("include/util/twice.c", "int twice(int n) { return 2 * n; }\n");
        write("c/helper.c", "#include <util/twice.h>\nint main(void) { return twice(2) - 4; }\n");
        write("c/skips.c", "int main(void) { return 77; }\n");
        write("c/hangs.c", "#include <unistd.h>\nint main(void) { return pause(); }\n");
        write("c/ignored.c", "int main(void)\n{\n#pragma omp no_such_directive\n    return 0;\n}\n");
        write("lacks.cpp", "int main() {}\n");
        const SuiteSource source{.folder = rig.sandbox.path("my $tests"), .seconds = 2};
        VERIFY_CONTAINS(rig.plan(source).warnings.join(' '), "will lack 1 test of my $tests");
        must(rig.runSuite(source));
        Outcomes histories = rig.histories();
        QVERIFY(histories.take("hangs.c").endsWith("timeout timeout"));
        QCOMPARE(histories, (Outcomes{{"uses module.f90", "pass"},
                                      {"says.f90", "run-fail run-fail"},
                                      {"counts.f90", "pass pass"},
                                      {"zero.f90", "run-fail run-fail"},
                                      {"crashes.c", "run-fail run-fail"},
                                      {"flaky.f90", "run-fail flaky-pass"},
                                      {"helper.c", "pass"},
                                      {"skips.c", "skipped"},
                                      {"ignored.c", "unresolved"}}));
        const Classifier classifier(must(Workspace::programIn(rig.logOf("says.f90"))).check);
        QCOMPARE(classifier.classify(Observation{Stage::RunOk, 0, " FAILED: the sum\n"}), RunClass::Reproduces);
        QCOMPARE(classifier.classify(Observation{Stage::RunOk, 0, "fine\n"}), RunClass::Pass);

        const TestSuitePtr suite = rig.read(source);
        QStringList missing;
        for (const TestRequest& request : testsIn(*suite, rig.results()->columns, rig.results().get())) {
            missing << request.test->name;
        }
        QCOMPARE(missing, (QStringList{"c/ignored.c", "lacks.cpp"}));

        // Other flags, a changed header and a dismissed failure each leave a test without a result.
        const auto missingCount = [&](const SuiteSource& changed) {
            return testsIn(*rig.read(changed), rig.results()->columns, rig.results().get()).size();
        };
        QCOMPARE(missingCount({.folder = source.folder, .flags = "-O2"}), suite->tests.size());
        write("include/util/twice.h", "int twice(int);\n");
        QCOMPARE(missingCount(source), 3);
        must(rig.workspace.ruleOnBuckets({{"run-fail: says.f90, without a message", {}, "a full disk"}}));
        QCOMPARE(missingCount(source), 4);

        writeFile(rig.sandbox.path("other/my $tests/says.f90"), program("").toUtf8());
        writeFile(rig.sandbox.path("other/tests/says.f90"), program("").toUtf8());
        VERIFY_CONTAINS(warningOfNamesake(*rig.read({.folder = rig.sandbox.path("other/my $tests")}), *rig.results()),
                        "rename one folder");
        QCOMPARE(warningOfNamesake(*suite, *rig.results()), "");
        QCOMPARE(rig.read({.folder = rig.sandbox.path("other/tests/")})->name, "other/tests");
    }

    void nothingPassesWithoutProofOfCompilerAndDevice_data()
    {
        QTest::addColumn<QJsonObject>("machine");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no device") << withDevice(withC(m_lab.machine())) << noDeviceCause();
        QTest::newRow("another release") << withToolchain(m_lab.machine(), {{"version", "99.1"}}) << "99.1";
    }

    void nothingPassesWithoutProofOfCompilerAndDevice()
    {
        QFETCH(QJsonObject, machine);
        QFETCH(QString, cause);
        SuiteRig rig(machine);
        must(rig.runSuite({.folder = fixturePath("suites/openmp"), .only = {"*.F90"}, .retries = 0}));
        QCOMPARE(rig.histories().values(), QStringList(2, "unresolved"));
        QCOMPARE(rig.results()->buckets.size(), 1);
        VERIFY_CONTAINS(rig.results()->buckets[0].message, cause);
    }

    void aProgramSaysThatItFailedInManyWays()
    {
        const TestSuitePtr suite = must(readLocalSuite({.folder = fixturePath("suites/ctest")}));
        const auto judged = [&](const Observation& seen) {
            return judgeTest(*suite, suite->tests[0], false, {Run{.observation = seen}}).attempts.last();
        };
        for (const char* output : {"TEST FAILED", "test failed", "Result: FAILED", "\x1b[31mFAIL\x1b[0m", "STOP FAIL",
                                   "FAIL 0: got 3", "FAILED: 0.5 != 1"}) {
            QVERIFY2(judged({Stage::RunOk, 0, output}).outcome == TestOutcome::RunFail, output);
        }
        for (const char* output :
             {"9 PASSED, 0 FAILED", "FAILED: 0, PASSED: 9", "no test failed", "XFAIL", "fail-safe"}) {
            QVERIFY2(judged({Stage::RunOk, 0, output}).outcome == TestOutcome::Pass, output);
        }
        QCOMPARE(signatureOf(judged({Stage::RunFail, 139})), "crash: threads.f90, without a message");
    }

    void aPassInALaterLaunchDoesNotEraseAFailure()
    {
        SuiteRig rig(withC(m_lab.machine()));
        const QString go = rig.sandbox.path("go");
        writeFile(rig.sandbox.path("s/a.c"),
                  ("#include <unistd.h>\nint main(void) { return access(\"" + go + "\", 0) != 0; }\n").toUtf8());
        must(rig.runSuite({.folder = rig.sandbox.path("s"), .retries = 0}));
        writeFile(go, "");
        must(rig.runSuite({.folder = rig.sandbox.path("s"), .retries = 0}));
        QCOMPARE(rig.histories()["a.c"], "run-fail flaky-pass");
        must(rig.workspace.ruleOnBuckets({{rig.results()->buckets[0].signature, {}, "a file was missing"}}));
        QCOMPARE(rig.histories()["a.c"], "run-fail pass");
    }

    void aTestThatFallsBackToTheHostHasNotPassed()
    {
        const TestSuitePtr suite = must(readLocalSuite({.folder = fixturePath("suites/openmp")}));
        const auto outcome = [&](const QString& test, bool device) {
            const Run run{.observation = {Stage::RunOk, 0, "[OMPVV_RESULT: t] Test passed on the host.\n"}};
            return judgeTest(*suite, *suite->testNamed("tests/" + test), device, {run}).attempts.last().outcome;
        };
        QCOMPARE(outcome("4.5/target/test_offload.c", true), TestOutcome::HostFallback);
        QCOMPARE(outcome("4.5/target/test_offload.c", false), TestOutcome::Pass);
        QCOMPARE(outcome("5.1/test_masked.F90", true), TestOutcome::Pass); // It never looks for a device.
    }

    void anInterruptedRunCarriesOn()
    {
        SuiteRig rig(withC(m_lab.machine(), 1));
        const QString go = rig.sandbox.path("go");
        writeFile(rig.sandbox.path("s/a.f90"), program("").toUtf8());
        writeFile(rig.sandbox.path("s/b.f90"), waitingProgram(go).toUtf8());
        writeFile(rig.sandbox.path("s/c.f90"), program("").toUtf8());
        rig.jobs.launch(rig.machine, rig.plan({.folder = rig.sandbox.path("s")}), FollowMode::Wait);
        QTRY_COMPARE_WITH_TIMEOUT(rig.histories(), (Outcomes{{"a.f90", "pass"}}), patienceMs);
        rig.jobs.leaveAll();

        // Collecting reads the log again from its start, and cancelling leaves the rest on offer.
        rig.jobs.collect(rig.machine, must(rig.workspace.openJobs()).value(0), FollowMode::Wait);
        QTRY_COMPARE_WITH_TIMEOUT(rig.jobs.active().first()->recorded(), 1, patienceMs);
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(rig.histories()["a.f90"], "pass");
        const auto whatWasNotTested = [&] {
            const Comparison comparison =
                Comparison::of(must(rig.workspace.comparisonData()), {{}, rig.machine.installs[0].toolchain});
            const QList<ReportPage::Section> sections = releaseReport(comparison, {}, {}).sections;
            return std::ranges::find(sections, "What was not tested", &ReportPage::Section::heading)->text;
        };
        VERIFY_CONTAINS(whatWasNotTested(), "A test suite has not finished");

        QVERIFY(QDir(rig.sandbox.path("s")).removeRecursively());
        writeFile(go, "");
        const Job rest = asOneJob(must(rig.workspace.cutOffJobs()));
        QCOMPARE(rest.runs.size(), 2);
        rig.jobs.launch(rig.machine, must(planResubmission(rig.workspace, rig.machine, rest, 1)).first(),
                        FollowMode::Wait);
        must(rig.wait());
        QCOMPARE(rig.results()->totals().first().counts, (QMap<TestOutcome, int>{{TestOutcome::Pass, 3}}));
        QCOMPARE(rig.results()->files.size(), 1);
        QVERIFY(must(rig.workspace.cutOffJobs()).isEmpty());
        VERIFY_CONTAINS(whatWasNotTested(), "Every finding and test here has a result");
    }

    void aCommandOfOnesOwnGivesItsResultFile_data()
    {
        QTest::addColumn<QString>("host");
        QTest::newRow("a folder here") << QString();
        QTest::newRow("a folder on the machine") << "lab";
    }

    void aCommandOfOnesOwnGivesItsResultFile()
    {
        QFETCH(QString, host);
        SuiteRig rig(withC(m_lab.machine()));
        const QString ctest = QFileInfo(CMAKE_PROGRAM).path() + "/ctest";
        must(rig.runSuite(
            {.folder = fixturePath("suites/ctest"),
             .machine = host,
             .command = CMAKE_PROGRAM " -B b && make -C b && " + ctest + " --test-dir b --output-junit r.xml",
             .resultFile = "b/*.xml"}));
        QCOMPARE(rig.histories(),
                 (Outcomes{{"threads", "pass pass"}, {"wrong", "fail fail"}, {"flaky", "fail flaky-pass"}}));
        QCOMPARE(rig.results()->tests[0].suite, "ctest");
        QVERIFY(!QFile::exists(fixturePath("suites/ctest/b")));
    }

    void aCommandThatProvesNothingGivesNoResults_data()
    {
        const QString report = R"(; echo '<testsuite><testcase name="t"/></testsuite>' >r.xml)";
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no compiler") << "true" + report << "$FC";
        QTest::newRow("only a test of the compiler")
            << "cp threads.f90 conftest.f90; $FC conftest.f90" + report << "$FC";
        QTest::newRow("another compiler")
            << "$FC threads.f90; gfortran-11 threads.f90" + report << "built with gfortran-11";
        QTest::newRow("an old result file") << "$FC threads.f90" << "left no file r.xml";
    }

    void aCommandThatProvesNothingGivesNoResults()
    {
        QFETCH(QString, command);
        QFETCH(QString, cause);
        SuiteRig rig(withC(m_lab.machine()));
        writeFile(rig.sandbox.path("s/threads.f90"), program("").toUtf8());
        writeFile(rig.sandbox.path("s/r.xml"), R"(<testsuite><testcase name="t"/></testsuite>)");
        VERIFY_CONTAINS(
            errorOf(rig.runSuite({.folder = rig.sandbox.path("s"), .command = command, .resultFile = "r.xml"})), cause);
        QVERIFY(rig.results()->attempts.isEmpty());
    }

    void noTestPassesInResultsThatAreNotWhole_data()
    {
        const QString passes = R"($FC a.f90; echo '<testsuite tests="%1"><testcase name="t"/></testsuite>' >r.xml; )";
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a hang") << passes.arg(1) + "sleep 60" << "time limit";
        QTest::newRow("an error") << passes.arg(1) + "exit 2" << "exited with status 2";
        QTest::newRow("other totals") << passes.arg(50) << "it counts 50";
    }

    void noTestPassesInResultsThatAreNotWhole()
    {
        QFETCH(QString, command);
        QFETCH(QString, cause);
        SuiteRig rig(withC(m_lab.machine()));
        writeFile(rig.sandbox.path("s/a.f90"), program("").toUtf8());
        const SuiteSource source{.folder = rig.sandbox.path("s"),
                                 .command = command,
                                 .resultFile = "r.xml",
                                 .seconds = cause == "time limit" ? 4 : 0,
                                 .retries = 0};
        VERIFY_CONTAINS(errorOf(rig.runSuite(source)), cause);
        QCOMPARE(rig.histories(), (Outcomes{{"t", "unresolved"}}));
    }

    void aCommandStaysInItsCopyAndRebuildsLibraries()
    {
        SuiteRig rig(withC(m_lab.machine()));
        writeFile(rig.sandbox.path("scratch/old.xml"), "mine");
        writeFile(rig.sandbox.path("s/k.c"), "int k;\n");
        writeFile(rig.sandbox.path("s/Makefile"), "libk.so: k.c\n\t$(CC) -shared k.c -o $@\n");
        writeFile(rig.sandbox.path("s/libk.so"), "from another compiler");
        QVERIFY(QFile::link(rig.sandbox.path("scratch"), rig.sandbox.path("s/b")));
        must(rig.runSuite(
            {.folder = rig.sandbox.path("s"),
             .machine = "lab",
             .command =
                 R"(make; mkdir -p b; echo '<testsuite name="one"><testcase name="t"><failure/></testcase></testsuite>' >b/1.xml; )"
                 R"(echo '<testsuite name="two"><testcase name="t"/></testsuite>' >b/2.xml)",
             .resultFile = "b/*.xml"}));
        QCOMPARE(QDir(rig.sandbox.path("scratch")).entryList(QDir::Files), QStringList{"old.xml"});
        QCOMPARE(rig.histories(), (Outcomes{{"t", "fail pass"}}));
        QCOMPARE(rig.results()->tests[1].suite, "s: two");
    }

    void aFolderThatCannotBeRunSaysWhy()
    {
        SuiteRig rig(withC(m_lab.machine()));
        const QString openMp = fixturePath("suites/openmp");
        VERIFY_CONTAINS(errorOf(readLocalSuite({.folder = openMp + "/tests"})), "Choose the top folder");
        VERIFY_CONTAINS(errorOf(readLocalSuite({.folder = openMp, .only = {"tests/9.9"}})),
                        "Their names are like tests/4.5");
        VERIFY_CONTAINS(errorOf(readLocalSuite({.folder = fixturePath("suites/openmp/ompvv")})), "holds no test");
        VERIFY_CONTAINS(errorOf(readLocalSuite({.folder = openMp, .command = "x", .resultFile = "../r"})), "inside");
        VERIFY_CONTAINS(errorOf(rig.fetch({.folder = "/absent; true", .machine = "lab"})), "No such file");
        QCOMPARE(must(readLocalSuite({.folder = openMp, .only = {"tests/5.1/", "test_skips.c"}}))->tests.size(), 4);
    }
};

QTEST_GUILESS_MAIN(SuiteRunsTest)
#include "tst_suiteruns.moc"
