#include "models/domain/planning/sharing.h"
#include "tests/remote/rig.h"

#include <QThread>

#include <csignal>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Returns a C program that runs this shell code. In it, $D is the test's folder.
QList<SourceFile> running(const QString& code, const QString& comment = {})
{
    return {{"p.c", "#include <stdlib.h>\n// " + comment +
                        "\nint main(void) {\n#pragma omp target\n;\nreturn system(\"" +
                        QString(code).replace('"', "\\\"") + "\") != 0; }\n"}};
}

QList<SourceFile> programInC(const QString& body)
{
    return {{"p.c", "#include <signal.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                    "void leave(int s) { _exit(0); }\nint main(void) {" +
                        body + "}\n"}};
}

/// Returns code that prints n=1 once this many programs have started.
QString meeting(int count)
{
    return QString("touch $D/met/$$; until test $(ls $D/met | wc -l) -ge %1; do sleep 0.05; done; echo n=1").arg(count);
}

/// This prints n=1 only if no other such program runs meanwhile.
const QString lonely = "mkdir $D/lock && sleep 0.3 && rmdir $D/lock && echo n=1";
const Check printsOne{"out:n=1", {"wrong"}};

QStringList outputsOf(const Finding& finding)
{
    QStringList outputs;
    for (const Run& run : finding.runs) {
        outputs << (run.isVoid() ? run.voidText : run.observation.body().trimmed());
    }
    return outputs;
}

} // namespace

/// No test here has a GPU. Stand-ins for the vendors' tools list some, and the programs run on clang's x86-64 device.
class ParallelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    QJsonObject here(int workers, const QJsonObject& keys = {}) const
    {
        QJsonObject entry = withToolchain({{"name", "here"},
                                           {"parallel", workers},
                                           {"workdir", m_folder->filePath("jobs")},
                                           {"poll_seconds", 0.02},
                                           {"setup", "export D=" + m_folder->path() + "; PATH=$D:$PATH"},
                                           {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}}},
                                          {{"cc", "gcc-12"}});
        for (const QString& key : keys.keys()) {
            entry[key] = keys[key];
        }
        return entry;
    }

    QJsonObject withGpus(const QString& tool, const QString& listing, const QString& setup = {}) const
    {
        QFile::setPermissions(writeFile(m_folder->filePath(tool), "#!/bin/sh\nprintf '" + listing.toUtf8() + "'\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        return withToolchain(
            withDevice(here(6)),
            {{"family", "LLVM"},
             {"version", "19"},
             {"cc", "clang-19"},
             {"flags", QJsonObject{{"omp", "-fopenmp -fopenmp-targets=x86_64-pc-linux-gnu"}}},
             {"setup", "unset CUDA_VISIBLE_DEVICES; export LD_LIBRARY_PATH=/usr/lib/llvm-19/lib " + setup}});
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        QDir(m_folder->path()).mkdir("met");
    }

    void cleanup() { QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(m_folder->path()), settlingMs); }

    void asManyRunAtOnceAsTheMachineSaysAndNoMore()
    {
        Rig rig(here(4));
        QDir(m_folder->path()).mkdir("now");
        rig.create(running("touch $D/now/$$; " + meeting(4) +
                           "; test $(ls $D/now | wc -l) -le 4 || echo crowded; rm $D/now/$$"),
                   printsOne);
        QCOMPARE(must(rig.run({.repeats = 12})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(12, "n=1"));
    }

    void thisComputerUsesAllItsCoresAndAHostWithoutASchedulerOnlyOne()
    {
        const Lab lab;
        for (const bool isRemote : {false, true}) {
            QJsonObject machine = withToolchain(lab.machine(), {});
            if (!isRemote) {
                machine.remove("ssh");
            }
            Rig rig(machine);
            rig.create({{"p.f90", program("")}});
            QCOMPARE(must(rig.run()), Outcome::Finished);
            const int workers = rig.finding()->runs[0].environment.workers;
            // A container may be allowed fewer cores than it sees.
            QVERIFY(isRemote ? workers == 1
                             : workers >= std::min(2, QThread::idealThreadCount()) &&
                                   workers <= QThread::idealThreadCount());
        }
    }

    void resultsDoNotDependOnTheNumberOfWorkers()
    {
        QJsonArray targets;
        for (const char* code : {"echo n=1", "echo n=2; exit 3", "kill -KILL $$", "seq 30000", "printf 'a\\0b'", "",
                                 "sleep 0.4; echo n=1 >&2"}) {
            targets << QJsonObject{
                {"name", QString::number(targets.size())}, {"device", false}, {"env", QJsonObject{{"CODE", code}}}};
        }
        QList<QStringList> results;
        for (const int workers : {1, 3, 16}) {
            Rig rig(here(workers, {{"targets", targets}}));
            rig.create(running("eval \"$CODE\""), printsOne);
            QCOMPARE(must(rig.run({.repeats = 2})), Outcome::Finished);
            QStringList& seen = results.emplace_back();
            for (const FindingPtr finding = rig.finding(); const Run& run : finding->runs) {
                seen << run.cellKey.target + run.env + run.voidText + run.observation.whole();
            }
        }
        QCOMPARE(results[0].size(), 14);
        QCOMPARE(results[1], results[0]);
        QCOMPARE(results[2], results[0]);
    }

    void eachProgramHasAGpuToItself_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("listing");
        QTest::addColumn<QString>("setup");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QStringList>("ids");
        const QString nvidia = "NVIDIA A100-SXM4-40GB, 550.1\\n";
        const QString amd = "  Name:     gfx90a\\n  Uuid: x\\n  Marketing Name: AMD Instinct MI250X\\n";
        const QString intel =
            "[level_zero:gpu][level_zero:0] Intel(R) oneAPI Unified Runtime over Level-Zero, Intel(R) Data Center GPU Max 1550 12.60.7 [1.6]\\n";
        QTest::newRow("NVIDIA") << "nvidia-smi" << nvidia.repeated(3) << "" << "CUDA_VISIBLE_DEVICES"
                                << QStringList{"0", "1", "2"};
        QTest::newRow("those that the scheduler gave")
            << "nvidia-smi" << nvidia.repeated(4) << "CUDA_VISIBLE_DEVICES=1,3" << "CUDA_VISIBLE_DEVICES"
            << QStringList{"1", "3"};
        QTest::newRow("AMD") << "rocminfo" << amd.repeated(2) << "" << "ROCR_VISIBLE_DEVICES" << QStringList{"0", "1"};
        QTest::newRow("Intel") << "sycl-ls" << intel.repeated(2) << "" << "ZE_AFFINITY_MASK" << QStringList{"0", "1"};
    }

    void eachProgramHasAGpuToItself()
    {
        QFETCH(QString, tool);
        QFETCH(QString, listing);
        QFETCH(QString, setup);
        QFETCH(QString, variable);
        QFETCH(QStringList, ids);
        Rig rig(withGpus(tool, listing, setup));
        rig.create(running("g=$" + variable + "; mkdir $D/gpu$g && { " + meeting(ids.size()) +
                           "; sleep 0.2; rmdir $D/gpu$g; echo $g; }"),
                   printsOne);
        QCOMPARE(must(rig.run({.repeats = 8})), Outcome::Finished);
        QStringList used = outputsOf(*rig.finding()).replaceInStrings("n=1\n", "");
        used.removeDuplicates();
        used.sort();
        QCOMPARE(used, ids);
        QVERIFY(!rig.finding()->runs[0].environment.gpu.isEmpty());
    }

    void aProgramThatAsksForAllDevicesGetsThemAlone()
    {
        Rig rig(withGpus("nvidia-smi", QString("NVIDIA A100, 550.1\\n").repeated(3)));
        rig.create(running(lonely + "$CUDA_VISIBLE_DEVICES", "omp_get_num_devices"), printsOne);
        QCOMPARE(must(rig.run({.repeats = 4})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(4, "n=1"));
    }

    void aCrashCountsHoweverTheProgramIsStarted_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("launcher");
        QTest::addColumn<int>("signal");
        QTest::newRow("under setsid") << "usleep(300000); abort();" << "setsid" << SIGABRT;
        QTest::newRow("in a session of its own") << "if (setsid() > 0) abort();" << "" << SIGABRT;
        QTest::newRow("by a hang-up") << "raise(SIGHUP);" << "" << SIGHUP;
        QTest::newRow("by an interrupt") << "raise(SIGINT);" << "" << SIGINT;
    }

    void aCrashCountsHoweverTheProgramIsStarted()
    {
        QFETCH(QString, code);
        QFETCH(QString, launcher);
        QFETCH(int, signal);
        Rig rig(here(1));
        rig.createFrom({.id = "it", .check = {"ok", {"crash:"}}, .launcher = launcher}, programInC(code));
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.signal(), signal);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::FailsLike);
    }

    void aProgramThatCannotBeStartedIsVoid()
    {
        Rig rig(here(1));
        rig.create(programInC(""), {"ok", {"crash:"}}, "-Wl,--dynamic-linker=/no/such/loader");
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].voidCause, VoidCause::Machine);
    }

    void aWorkerThatIsKilledTakesItsProgramWithIt()
    {
        Rig rig(here(1));
        // The first run kills the shell above its timeout. The second says whether the first is still there.
        const QString code =
            "if mkdir $D/first 2>/dev/null; then echo $$ >$D/pid; "
            "parent() { cut -d' ' -f4 /proc/$1/stat; }; kill -9 $(parent $(parent $PPID)); sleep 600; fi; "
            "for i in $(seq 100); do test -e /proc/$(cat $D/pid)/cwd || exec echo n=1; sleep 0.1; done";
        rig.create(running(code), printsOne);
        QCOMPARE(must(rig.run({.repeats = 2})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), (QStringList{"killed from outside", "n=1"}));
    }

    void aGroupsBuildsAreRemovedBeforeTheJobEnds()
    {
        const auto target = [](const char* name) {
            return QJsonObject{{"name", name}, {"device", false}, {"env", QJsonObject{{"NAME", name}}}};
        };
        Rig rig(here(1, {{"targets", QJsonArray{target("first"), target("second")}}}));
        rig.create(running("test $NAME = first || while test -e ../build-1; do sleep 0.05; done; echo n=1"),
                   {.expect = "out:n=1", .symptoms = {"wrong"}, .runSeconds = 20});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(2, "n=1"));
    }

    void aProgramCannotEscapeItsTimeLimit_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("it exits 0 when asked") << "signal(SIGTERM, leave); pause();";
        QTest::newRow("it will not end") << "signal(SIGTERM, SIG_IGN); pause();";
        QTest::newRow("it stops its whole group") << "kill(0, SIGSTOP);";
        QTest::newRow("it has no variables or output")
            << R"(close(1); close(2); execle("/bin/sleep", "sleep", "600", NULL, (char*[]){NULL});)";
    }

    void aProgramCannotEscapeItsTimeLimit()
    {
        QFETCH(QString, code);
        Rig rig(here(1));
        rig.create(programInC(code), {.expect = "ok", .symptoms = {"hang"}, .runSeconds = 1});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.stage, Stage::RunTimeout);
    }

    void aCompilerCannotEscapeItsTimeLimit_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("it exits 0 when asked") << "trap 'exit 0' TERM; sleep 600 & wait";
        QTest::newRow("it will not end") << "trap '' TERM; sleep 600";
        QTest::newRow("it has no variables or output") << "exec env -i sleep 600 >/dev/null 2>&1";
    }

    void aCompilerCannotEscapeItsTimeLimit()
    {
        QFETCH(QString, code);
        const QString compiler = writeFile(m_folder->filePath("cc"), "#!/bin/sh\ncase $* in *repro) " + code.toUtf8() +
                                                                         ";; esac\nexec gcc-12 \"$@\"\n");
        QFile::setPermissions(compiler, QFile::ReadOwner | QFile::ExeOwner);
        Rig rig(withToolchain(here(1), {{"cc", compiler}}));
        rig.create(programInC(""), {.expect = "ok", .symptoms = {"hang"}, .compileSeconds = 1});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.stage, Stage::CompileTimeout);
    }

    void whatAProgramLeavesBehindMayStillPrint_data()
    {
        QTest::addColumn<QString>("first");
        QTest::newRow("after a short output") << "echo n=1";
        QTest::newRow("after a long output") << "seq 100; echo n=1";
    }

    void whatAProgramLeavesBehindMayStillPrint()
    {
        QFETCH(QString, first);
        Rig rig(here(1));
        rig.create(running(first + "; { sleep 0.6; echo FAIL; exec env -i sleep 600; } &"), {"out:n=1", {"out:FAIL"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::FailsLike);
    }

    void whatAProgramLeavesBehindKeepsToTheMemoryLimit()
    {
        Rig rig(here(1));
        rig.create(programInC("if (fork()) return 0; volatile char* p = malloc(200 << 20);"
                              "for (int i = 0; i < 200 << 20; i += 4096) p[i] = 1; pause();"),
                   {.expect = "ok", .symptoms = {"crash:"}, .memoryMib = 100});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].voidCause, VoidCause::Memory);
    }

    void programsThatCouldDisturbEachOtherRunAlone_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<bool>("aloneOnCpu");
        QTest::addColumn<bool>("aloneOnGpu");
        QTest::newRow("no threads") << "#pragma omp target\n;" << false << false;
        QTest::newRow("a combined construct") << "#pragma omp target teams distribute parallel for" << true << false;
        QTest::newRow("nested") << "#pragma omp target \\\n map(a)\n{\n#pragma omp parallel for" << true << false;
        QTest::newRow("in teams") << "!$omp target\n!$omp teams\n!$omp parallel\n!$omp end parallel" << true << false;
        QTest::newRow("after a region") << "#pragma omp target\nx = 1;\n#pragma omp parallel" << true << true;
        QTest::newRow("in a data region") << "!$omp target data map(a)\n!$omp parallel do" << true << true;
        QTest::newRow("continued") << "#pragma omp target \\\n teams distribute" << true << false;
        QTest::newRow("continued in fixed form") << "c$omp target\nc$omp& teams" << true << false;
        QTest::newRow("in a loop") << "#pragma omp target teams distribute\nfor (;;) {\n#pragma omp parallel" << true
                                   << false;
        QTest::newRow("after a loop") << "#pragma omp target\nfor (;;) x++;\n#pragma omp parallel" << true << true;
        QTest::newRow("after a comment") << "// An omp target region follows.\n#pragma omp parallel" << true << true;
        QTest::newRow("teams on the host") << "#pragma omp teams" << true << true;
        QTest::newRow("a thread header") << "#include <thread>" << true << true;
        QTest::newRow("a continued open") << "open(unit=10, &\n file='/tmp/x')" << true << true;
        QTest::newRow("a device on a continued line") << "#pragma omp target \\\n device(1)" << true << true;
        QTest::newRow("OpenACC") << "!$acc kernels" << true << false;
        QTest::newRow("a thread library") << "std::thread worker;" << true << true;
        QTest::newRow("a fixed file") << R"(fopen("/tmp/scratch", "w");)" << true << true;
        QTest::newRow("a file of its own") << R"(fopen("scratch", "w"); fopen("/dev/null", "w");)" << false << false;
    }

    void programsThatCouldDisturbEachOtherRunAlone()
    {
        QFETCH(QString, source);
        const Variant variant{.program = {.files = {{"p.c", source}}}};
        QTEST(sharingOf({}, variant, {}, false) == Sharing::BuildOnly, "aloneOnCpu");
        QTEST(sharingOf({}, variant, {}, true) == Sharing::BuildOnly, "aloneOnGpu");
    }

    void aProgramWithThreadsHasTheCoresToItself()
    {
        for (const QJsonObject& machine :
             {here(4), withGpus("nvidia-smi", QString("NVIDIA A100, 550.1\\n").repeated(3))}) {
            Rig rig(machine); // The second one's device is made of the same cores.
            rig.create(running(lonely, "omp target teams"), printsOne);
            QCOMPARE(must(rig.run({.repeats = 5})), Outcome::Finished);
            QCOMPARE(outputsOf(*rig.finding()), QStringList(5, "n=1"));
        }
    }

    void aTimedFindingRunsAlone()
    {
        Rig rig(here(4));
        rig.create(running(lonely + "; echo time=1"), {"out:n=1", {"slow:time > 5"}});
        QCOMPARE(must(rig.run({.repeats = 5})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(5, "n=1\ntime=1"));
    }

    void runsThatTogetherPassTheMemoryLimitAreRepeatedAlone()
    {
        Rig rig(here(3, {{"memory_mib", 400}}));
        // The three meet before they take any memory, because one that is killed can meet nobody. Then each holds 150
        // MiB
        // until one of them has gone, which only the limit can bring about.
        rig.create({{"p.c", R"(#include <stdlib.h>
int main(void) {
    system("touch $D/met/$PPID; until test $(ls $D/met | wc -l) -ge 3; do sleep 0.05; done");
    volatile char* p = malloc(150 << 20);
    for (int i = 0; i < 150 << 20; i += 4096) p[i] = 1;
    return system("while (for p in $(ls $D/met); do test -e /proc/$p/cwd || exit; done); do sleep 0.05; done; echo n=1");
}
)"}},
                   printsOne);
        QCOMPARE(must(rig.run({.repeats = 3})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(3, "n=1"));
        QCOMPARE_GT(QDir(m_folder->filePath("met")).entryList(QDir::Files).size(), 3);
    }

    void aSymptomThatARepeatAloneLacksIsNotHiddenByAPass()
    {
        Rig rig(here(2));
        rig.create(running("mkdir $D/first 2>/dev/null && { " + meeting(2) +
                           " >/dev/null; echo Cannot allocate memory; exit 1; }; " + meeting(2)),
                   {"out:n=1", {"crash:Cannot allocate"}});
        QCOMPARE(must(rig.run({.repeats = 3})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()).count("n=1"), 2);
        QCOMPARE(outputsOf(*rig.finding()).filter("beside other runs").size(), 1);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Unknown);
    }

    void aRepeatThatIsCutOffLeavesTheDecisionToLaterRuns_data()
    {
        QTest::addColumn<QString>("later");
        QTest::addColumn<CellState>("state");
        QTest::newRow("they fail") << "echo Cannot allocate memory; exit 1" << CellState::FailsLike;
        QTest::newRow("they pass") << "echo n=1" << CellState::Unknown;
    }

    void aRepeatThatIsCutOffLeavesTheDecisionToLaterRuns()
    {
        QFETCH(QString, later);
        QFETCH(CellState, state);
        Rig rig(here(2));
        rig.create(running("test -e $D/later && { " + later +
                           "; exit; }; test $(ls $D/met | wc -l) -lt 2 || { echo waiting; sleep 600; }; " + meeting(2) +
                           " >/dev/null; echo Cannot allocate memory; exit 1"),
                   {"out:n=1", {"crash:Cannot allocate"}});
        rig.launch(FollowMode::Wait, {.repeats = 2});
        QTRY_VERIFY_WITH_TIMEOUT(rig.transcript.contains("waiting"), patienceMs);
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(outputsOf(*rig.finding()).filter("its repeat alone is void (cancelled)").size(), 2);
        writeFile(m_folder->filePath("later"), "");
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->matrix.cells[0].state, state);
    }

    void anotherRunsComplaintExcusesNoFailure()
    {
        Rig rig(here(2));
        rig.create(
            running(
                "touch $D/met/$$; test $(ls $D/met | wc -l) -le 4 || { mkdir $D/once 2>/dev/null && exit 1; }; echo Cannot allocate memory; echo n=1"),
            {"out:n=1", {"crash:"}});
        QCOMPARE(must(rig.run({.repeats = 8})), Outcome::Finished);
        QCOMPARE(QDir(m_folder->filePath("met")).entryList(QDir::Files).size(), 8);
        QCOMPARE(outputsOf(*rig.finding()).count(""), 1);
    }

    void aFindingKeepsItsOwnChoiceOfGpus()
    {
        Rig rig(withGpus("nvidia-smi", QString("NVIDIA A100, 550.1\\n").repeated(3)));
        rig.createFrom({.id = "it", .check = printsOne, .extras = {.variables = {"CUDA_VISIBLE_DEVICES=1,0"}}},
                       running(lonely + ",$CUDA_VISIBLE_DEVICES"));
        QCOMPARE(must(rig.run({.repeats = 3})), Outcome::Finished);
        QCOMPARE(outputsOf(*rig.finding()), QStringList(3, "n=1,1,0"));
    }

    void aProgramThatIsBuiltWhereItWasUnpackedIsRepeatedFromItsOriginal()
    {
        Rig rig(here(2));
        rig.create(running("test -e used && exit 1; touch used; mkdir $D/first && { " + meeting(2) +
                           " >/dev/null; echo Cannot allocate memory; exit 1; }; echo n=1"),
                   {"out:n=1", {"compile:."}});
        rig.createFrom({.id = "other", .check = printsOne}, running(meeting(2)));
        const QList<CellKey> cellKeys = rig.machine.cellsFor(rig.finding()->program);
        const JobPlan plan =
            must(planJob(rig.machine, {{rig.finding(), cellKeys}, {must(rig.workspace.finding("other")), cellKeys}}));
        VERIFY_CONTAINS(plan.script, "build_in build-1\n");
        rig.jobs.launch(rig.machine, plan, FollowMode::Wait);
        QCOMPARE(must(rig.wait()), Outcome::Finished);
        VERIFY_CONTAINS(rig.transcript, "repeated alone");
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void aJobThatIsKilledStoresEachRunOnceAndLeavesNothingRunning()
    {
        Rig rig(here(3));
        rig.create(
            running(
                "mkdir $D/one 2>/dev/null || mkdir $D/two 2>/dev/null || { touch $D/met/$$; sleep 600; }; echo n=1"),
            printsOne);
        rig.launch(FollowMode::Wait, {.repeats = 8});
        QTRY_COMPARE_WITH_TIMEOUT(QDir(m_folder->filePath("met")).entryList(QDir::Files).size(), 3, patienceMs);
        // The job's main shell is the one that has the log open.
        outputOf("bash",
                 {"-c",
                  "for p in /proc/[0-9]*; do [[ $(readlink $p/fd/1) != $0/jobs/*/log ]] || kill -9 ${p#/proc/}; done",
                  m_folder->path()});
        VERIFY_CONTAINS(errorOf(rig.wait()), "stopped after");
        QCOMPARE(outputsOf(*rig.finding()).count("n=1"), 2);
        QCOMPARE(rig.finding()->runs.size(), 5);
        QCOMPARE(must(rig.workspace.cutOffJobs()).value(0).runs.size(), 6);
    }
};

QTEST_GUILESS_MAIN(ParallelTest)
#include "tst_parallel.moc"
