#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

class RerunTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<Lab> m_lab;
    QList<SourceFile> m_masked;

    QJsonObject gcc12(const QJsonObject& changes = {}) const { return withToolchain(m_lab->machine(), changes); }

private slots:
    void initTestCase()
    {
        m_lab = std::make_unique<Lab>();
        m_masked = {{"masked.f90", readFile(fixturePath("masked.f90"))}};
    }

    void cleanup() { QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(m_lab->workdir()), settlingMs); }

    void twoReleasesOverOneLogin()
    {
        Rig rig(m_lab->machine());
        rig.create(m_masked);
        const qsizetype logins = m_lab->logins();
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(m_lab->logins(), logins + 1);

        const FindingPtr finding = rig.finding();
        QCOMPARE(finding->status.label(), "Fixed in " + gfortranVersion(12));
        QCOMPARE(finding->failure, "refused at compile time");
        QCOMPARE(finding->runs.size(), 4);
        VERIFY_CONTAINS(finding->runs[0].observation.body(), "Unclassifiable OpenMP directive");
        QCOMPARE(finding->runs[1].observation, observed("RUN_OK rc=0\nn=1\n"));
        QCOMPARE(finding->runs[1].commands, "gfortran-12 -fopenmp masked.f90 -o repro\n./repro");
        QCOMPARE(finding->runs[1].compilerVersion, gfortranVersion(12));
        QCOMPARE(finding->runs[1].node, QSysInfo::machineHostName());
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());
        QVERIFY(QDir(m_lab->workdir()).isEmpty());
    }

    void onThisComputer()
    {
        QJsonObject machine = gcc12();
        machine.remove("ssh");
        Rig rig(machine);
        rig.create(m_masked);
        const qsizetype logins = m_lab->logins();
        rig.launch(FollowMode::Wait, {RunOptions::Kind::Gate});
        QCOMPARE(must(rig.wait()), Outcome::Finished);
        QCOMPARE(m_lab->logins(), logins);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
        QCOMPARE(rig.finding()->matrix.cells[0].envs, 3);
    }

    void thisComputerIsKnownWithoutAMachinesFile()
    {
        const Sandbox sandbox;
        const Machine local = must(machines::named(must(machines::load()), "local"));
        QVERIFY(local.cellsFor({m_masked}).contains(CellKey{{"GCC", gfortranVersion(12)}, "CPU"}));
    }

    void severalFilesAndAwkwardText()
    {
        QJsonObject machine =
            gcc12({{"cc", "gcc-12"}, {"setup", "export FROM_SETUP=\"$FROM_PROFILE\"\nGONE=1; export GONE\ncd /"}});
        machine["targets"] = QJsonArray{QJsonObject{{"name", "CPU"},
                                                    {"device", false},
                                                    {"unset", QJsonArray{"GONE"}},
                                                    {"env", QJsonObject{{"TEXT", "$FROM_SETUP; it's $(false)"}}}}};
        Rig rig(machine);
        rig.create(
            {{"a module's $(false).f90", "module m\ninclude 'n.inc'\nend module\n"},
             {"n.inc", "integer :: n = 1\n"},
             {"-helper.c",
              "#include <stdio.h>\n#include <stdlib.h>\n"
              "void helper_(int* n) { printf(\"n=%d %d %s %d\", *n, N, getenv(\"TEXT\"), !getenv(\"GONE\")); }\n"},
             {"@main.f90", program("use m\ncall helper(n)")}},
            {"out:n=1", {"wrong"}}, "'-DN=(1 + 1)'");
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.whole(), "RUN_OK rc=0\nn=1 2 yes; it's $(false) 1");
    }

    void outcomes_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("head");
        QTest::addColumn<QString>("cause");
        QTest::newRow("abort") << "call abort()" << "RUN_FAIL rc=134 signal=6" << "";
        QTest::newRow("stop") << "error stop 33" << "RUN_FAIL rc=33" << "";
        QTest::newRow("hang") << "call sleep(600)" << "RUN_TIMEOUT rc=124" << "";
        QTest::newRow("waits for input") << "read *, i" << "RUN_FAIL rc=2" << "";
        QTest::newRow("leaves a child") << "call system('sleep 600 &')" << "RUN_OK rc=0" << "";
        QTest::newRow("leaves a child without variables") << "call system('env -i sleep 600 &')" << "RUN_OK rc=0" << "";
        QTest::newRow("leaves a child in a new session") << "call system('setsid sleep 600 &')" << "RUN_OK rc=0" << "";
        QTest::newRow("prints without end") << "do\nprint '(a)', repeat('n=1', 9999)\nend do"
                                            << "RUN_FAIL rc=141 signal=13" << "stopped after 64 MiB of output";
    }

    void outcomes()
    {
        QFETCH(QString, body);
        Rig rig(gcc12());
        rig.create({{"p.f90", program(body)}},
                   {.expect = "out:n=1", .symptoms = {"wrong"}, .runSeconds = body.contains("call sleep") ? 1 : 100});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QTEST(rig.finding()->runs[0].observation.head(), "head");
        QTEST(rig.finding()->runs[0].voidText, "cause");
    }

    void aPassThatProvesNothingIsVoid_data()
    {
        QTest::addColumn<QJsonObject>("machine");
        QTest::addColumn<QString>("cause");
        QTest::newRow("mislabelled") << gcc12({{"version", "13.1.0"}}) << "not version 13.1.0";
        QTest::newRow("no compiler") << gcc12({{"fc", "no-such-compiler"}}) << "could not be started";
        QTest::newRow("first of two set-up lines") << gcc12({{"setup", "no_module load x\ntrue"}}) << "set-up failed";
        QTest::newRow("inside a list") << gcc12({{"setup", "no_module purge && no_module load x; true"}})
                                       << "no_module: command not found";
        QTest::newRow("directives off") << gcc12({{"flags", QJsonObject{{"omp", "-O2"}}}})
                                        << "do not switch the program's directives on";
        QTest::newRow("a line that fails") << gcc12({{"setup", "false\ntrue"}}) << "set-up failed";
        QTest::newRow("set-up exits") << gcc12({{"setup", "exit 0"}}) << "set-up failed";
        QTest::newRow("silent host fallback") << withDevice(gcc12()) << noDeviceCause();
    }

    void aPassThatProvesNothingIsVoid()
    {
        QFETCH(QJsonObject, machine);
        QFETCH(QString, cause);
        Rig rig(machine);
        rig.create(m_masked);
        QCOMPARE(must(rig.run()), Outcome::Finished);
        VERIFY_CONTAINS(rig.finding()->runs[0].voidText, cause);
        QCOMPARE(rig.finding()->matrix.cells[0].reason, "no result");
        QCOMPARE(rig.finding()->status.standing, Standing::NotRun);
    }

    void aMisspeltFlagIsNoFailureOfTheCompiler()
    {
        Rig rig(gcc12({{"flags", QJsonObject{{"omp", "-fopenmpp"}}}}));
        rig.create(m_masked, {"out:n=1", {"compile:Unclassifiable"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        VERIFY_CONTAINS(rig.finding()->runs[0].voidText, "-fopenmpp");
    }

    void everyCompilerThatIsUsedHasItsVersionChecked()
    {
        Rig rig(gcc12({{"cc", "clang-19"}}));
        rig.create(m_masked + QList<SourceFile>{{"helper.c", "int helper;\n"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        VERIFY_CONTAINS(rig.finding()->runs[0].voidText, "clang version");
    }

    void librariesFollowTheSources()
    {
        Rig rig(gcc12({{"cc", "gcc-12"}}));
        rig.create({{"a.c", "#include <math.h>\nint main(int n, char** v) { return cbrt(n) != 1; }\n"}},
                   {"ok", {"wrong"}}, "-lm -O0");
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].commands, "gcc-12 -fopenmp -O0 a.c -lm -o repro\n./repro");
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void whatThePageFailedWithAndTheScriptLacksIsNamed()
    {
        Rig rig(gcc12({{"family", "Alpha"}}));
        rig.machine.targets[0].name = "Big unified";
        must(rig.workspace.import(
            readInputs({rig.sandbox.write("page.txt", pageText().replace("afc ", "afc -r8 "))}, {})));
        const CellKey cellKey{{"Alpha", gfortranVersion(12)}, "Big unified"};
        const JobPlan plan = must(planJob(rig.machine, {{must(rig.workspace.finding("demo/row-sum")), {cellKey}}}));
        VERIFY_CONTAINS(plan.warnings.value(0), "with -r8 HSA_XNACK=1, which this script lacks");
    }

    void everyProbeBuildsAndSeesTheHost_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("a.f90") << program("!$acc kernels\n!$acc end kernels");
        QTest::newRow("both.f90") << program("!$acc wait\n!$omp barrier");
        QTest::newRow("a.c") << "int main(void) {\n#pragma acc kernels\n{}\nreturn 0; }";
        QTest::newRow("a.cpp") << "int main() {\n#pragma omp target\n{}\n}";
    }

    void everyProbeBuildsAndSeesTheHost()
    {
        QFETCH(QString, text);
        Rig rig(withDevice(gcc12({{"cc", "gcc-12"}, {"cxx", "g++-12"}})));
        rig.create({{QTest::currentDataTag(), text}}, {"ok", {"wrong"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        VERIFY_CONTAINS(rig.finding()->runs[0].voidText,
                        text.contains("omp ") ? noDeviceCause() : "fell back to the host");
    }

    void aRealOffloadDeviceCounts()
    {
        const QJsonObject flags{
            {"omp", "-fopenmp -fopenmp-targets=" + QSysInfo::currentCpuArchitecture() + "-pc-linux-gnu"}};
        Rig rig(withDevice(gcc12({{"family", "LLVM"}, {"version", "19"}, {"cc", "clang-19"}, {"flags", flags}}),
                           {{"LD_LIBRARY_PATH", "/usr/lib/llvm-19/lib"}}));
        // The device has memory of its own, so the write stays there.
        rig.create(
            {{"a.c", "#include <stdio.h>\nint main(void) { int n[1] = {1};\n#pragma omp target map(to: n)\nn[0] = 2;\n"
                     "printf(\"n=%d\", n[0]); }\n"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].voidText, "");
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void outputIsLiveAndCancelEndsTheProgram()
    {
        Rig rig(m_lab->machine());
        rig.create({{"p.f90", waitingProgram("never")}});
        rig.launch();
        QTRY_VERIFY_WITH_TIMEOUT(rig.transcript.contains("waiting"), patienceMs);
        QVERIFY(anyProcessIn(m_lab->workdir()));
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(rig.finding()->runs.size(), 1);
        QCOMPARE(rig.finding()->runs[0].voidText, "cancelled");
        QCOMPARE(rig.finding()->runs[0].observation.body(), "waiting\n");
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());
    }

    void aDroppedConnectionLosesAndDoublesNothing()
    {
        Rig rig(m_lab->machine());
        // gfortran 11 rejects this at once, so one run has landed when the connection goes.
        rig.create(
            {{"p.f90",
              waitingProgram(rig.sandbox.path("go")).replace("flush", "!$omp masked\n!$omp end masked\nflush")}});
        rig.launch();
        QTRY_VERIFY_WITH_TIMEOUT(rig.transcript.contains("waiting\n") || rig.transcript.endsWith("waiting"),
                                 patienceMs);
        m_lab->dropConnections();
        VERIFY_CONTAINS(errorOf(rig.wait()), "Lost the connection to lab (lab-alias)");
        QCOMPARE(must(rig.collect(FollowMode::Leave)), Outcome::LeftRunning);
        QCOMPARE(rig.finding()->runs.size(), 1);

        rig.sandbox.write("go", "x");
        QCOMPARE(must(rig.collect()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs.size(), 2);
        QCOMPARE(rig.finding()->status.standing, Standing::Fixed);
    }

    void aJobThatIsKilledLeavesAVoidRun()
    {
        Rig rig(gcc12({{"setup", "kill -KILL 0"}}));
        rig.create(m_masked);
        VERIFY_CONTAINS(errorOf(rig.run()), "The job on lab (lab-alias) stopped");
        QCOMPARE(rig.finding()->runs[0].voidText, "the job was killed");
    }

    void failuresToStartChangeNothing_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QJsonValue>("value");
        QTest::addColumn<QString>("cause");
        const auto option = [this](const QString& text) {
            return QJsonValue(m_lab->machine()["ssh_options"].toArray() << text);
        };
        QTest::newRow("unreachable") << "ssh_options" << option("-p" + QString::number(freePort()))
                                     << "Connection refused";
        QTest::newRow("no key") << "ssh_options" << option("-oPubkeyAuthentication=no") << "Permission denied";
        QTest::newRow("unknown host key")
            << "ssh_options" << option("-oUserKnownHostsFile=/dev/null") << "Host key verification failed";
        QTest::newRow("bad workdir") << "workdir" << QJsonValue("/dev/null/jobs") << "/dev/null";
        QTest::newRow("unset variable") << "workdir" << QJsonValue("$NO_SUCH_SCRATCH/jobs") << "NO_SUCH_SCRATCH";
        QTest::newRow("no such scheduler") << "scheduler" << QJsonValue("flux") << "flux: command not found";
    }

    void failuresToStartChangeNothing()
    {
        QFETCH(QString, key);
        QFETCH(QJsonValue, value);
        QFETCH(QString, cause);
        QJsonObject machine = m_lab->machine();
        machine[key] = value;
        Rig rig(machine);
        rig.create(m_masked);
        const QString error = errorOf(rig.run());
        VERIFY_CONTAINS(error, "lab");
        VERIFY_CONTAINS(error, cause);
        QVERIFY(rig.finding()->runs.isEmpty());
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());
    }

    void aPagesCommandsAreNeverInTheScript()
    {
        Rig rig(gcc12());
        const QString page = rig.sandbox.write("page.txt", pageText().replace("-O2", "-O2 -DX=$(planted) ; planted"));
        must(rig.workspace.import(readInputs({page}, {})));
        const FindingPtr finding = must(rig.workspace.finding("demo/row-sum"));
        const CellKey cellKey{{"GCC", gfortranVersion(12)}, "CPU"};
        const JobPlan plan = must(planJob(rig.machine, {{finding, {cellKey}}}));
        QVERIFY(!plan.script.contains("planted") && !plan.script.contains("module load"));
        VERIFY_CONTAINS(plan.script, "gfortran-12 -fopenmp -O2 -DROWS=4 repro.f90 -o repro");

        rig.jobs.launch(rig.machine, plan, FollowMode::Wait);
        QCOMPARE(must(rig.wait()), Outcome::Finished);
        QCOMPARE(stateOf(must(rig.workspace.finding("demo/row-sum"))->matrix, cellKey.label()), "correct");
    }
};

QTEST_GUILESS_MAIN(RerunTest)
#include "tst_rerun.moc"
