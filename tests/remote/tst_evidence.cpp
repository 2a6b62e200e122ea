#include "models/domain/finding/sidematrix.h"
#include "models/jobs/reducing.h"
#include "models/workspace/edit/draftedits.h"
#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

namespace {

using enum RunOptions::Kind;

const Check wrong{"out:n=1", {"wrong"}};

QString printing(const QString& text)
{
    return program("print '(a)', '" + text + "'");
}

QString statesOf(const SideMatrix& sideMatrix)
{
    QStringList states;
    for (qsizetype column = 0; column < sideMatrix.columns.size(); ++column) {
        states << sideMatrix.columns[column] + ": " + keyOf(sideMatrix.at(0, column).cell.state);
    }
    return states.join(", ");
}

} // namespace

/// Tests limits, repeats, sweeps, drafts and real reproducers, with real compilers on this computer.
class EvidenceTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_jobs;

    QJsonObject here(const QJsonArray& toolchains = {gfortranToolchain(12)}) const
    {
        return {{"name", "here"},
                {"workdir", m_jobs.path()},
                {"poll_seconds", 0.02},
                {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                {"toolchains", toolchains}};
    }

    static void draft(Rig& rig, const QString& text)
    {
        must(rig.workspace.edit("it", edits::startDraft()));
        must(rig.workspace.edit("it", edits::setDraftFile("p.f90", text)));
    }

private slots:
    void theMemoryLimitIsNoFailureOfTheCompiler()
    {
        Rig rig(here());
        rig.create(
            {{"p.f90",
              program("integer, allocatable :: a(:)\nallocate(a(10**8))\na = 1\ncall sleep(60)\nprint *, sum(a)")}},
            {.expect = "ok", .symptoms = {"crash:"}, .memoryMib = 200});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].voidText, "stopped at Faultline's memory limit of 200 MiB");
        QCOMPARE(rig.finding()->matrix.cells[0].reason, "a run ran out of memory");
    }

    void longOutputIsMatchedBeforeItIsCut_data()
    {
        QTest::addColumn<QString>("middle");
        QTest::addColumn<QString>("expect");
        QTest::addColumn<CellState>("state");
        QTest::newRow("a pass") << "n=1" << "out:n=1" << CellState::Correct;
        QTest::newRow("a failure") << "check=fail" << "ok" << CellState::FailsLike;
    }

    void longOutputIsMatchedBeforeItIsCut()
    {
        QFETCH(QString, middle);
        QFETCH(QString, expect);
        const QString flood = "do i = 1, 20000\nprint '(a)', repeat('.', 99)\nend do\n";
        Rig rig(here());
        rig.create({{"p.f90", program(flood + "print '(a)', '" + middle + "'\n" + flood)}}, {expect, {"wrong"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE_LT(rig.finding()->runs[0].observation.output.size(), 300000);
        QTEST(rig.finding()->matrix.cells[0].state, "state");

        must(rig.workspace.edit("it", edits::setExpectation("outre:^(?!.*[a-z])")));
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Unknown);
    }

    void repeatsCountHowOftenItFails()
    {
        Rig rig(here());
        const QString counter = "'" + rig.sandbox.path("counter") + "'";
        rig.createFrom(
            {.id = "it", .check = wrong, .run = "echo >>" + counter + "\necho n=$(($(wc -l <" + counter + ") % 2))"},
            {{"p.f90", printing("")}});
        QCOMPARE(must(rig.run({.repeats = 5})), Outcome::Finished);
        const Cell cell = rig.finding()->matrix.cells[0];
        QCOMPARE(cell.state, CellState::Unknown);
        QCOMPARE(cell.reproducing, 2);
        QCOMPARE(cell.runs, 5);
    }

    void aSweepAltersNoCell()
    {
        Rig rig(here());
        rig.create(
            {{"p.F90", "#ifndef N\n#define N 2\n#endif\nprint '(a,i0)', 'n=', N\ncall system('echo $TEXT')\nend\n"}},
            wrong);
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(must(rig.run({Sweep, 1, {"-DN=1", "-O2", "TEXT=n=1", "-O1 ; echo n=1"}})), Outcome::Finished);
        const FindingPtr finding = rig.finding();
        QCOMPARE(statesOf(sideMatrixOf(SideMatrixKind::Sweep, *finding)),
                 "-DN=1: correct, -O2: fails-like, TEXT=n=1: correct, -O1 ; echo n=1: unknown");
        QCOMPARE(finding->matrix.cells[0].state, CellState::FailsLike);
        QCOMPARE(finding->matrix.cells[0].runs, 1);
    }

    void aDraftDecidesNothingUntilItIsKept()
    {
        Rig rig(here());
        rig.create({{"p.f90", printing("n=2")}}, wrong);
        QCOMPARE(must(rig.run()), Outcome::Finished);
        must(rig.workspace.edit("it", edits::setVerdict(Legality::Legal)));
        draft(rig, printing("n=3"));
        must(rig.workspace.edit("it", edits::setExpectation("out:n=3")));
        QCOMPARE(must(rig.run({Trial})), Outcome::Finished);
        QCOMPARE(statesOf(sideMatrixOf(SideMatrixKind::Draft, *rig.finding())), "present: fails-like, draft: correct");
        QCOMPARE(rig.finding()->values.check, wrong);
        QVERIFY(!rig.finding()->hasStaleVerdict());

        must(rig.workspace.edit("it", edits::keepDraftAsRevision()));
        const FindingPtr revised = rig.finding();
        QCOMPARE(revised->matrix.cells[0].state, CellState::Correct);
        QVERIFY(revised->hasStaleVerdict() && !revised->isCurrent(revised->runs[0]));

        must(rig.workspace.replay(EditKind::Undo));
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::FailsLike);
        QCOMPARE(must(rig.finding()->values.draft).program.files[0].text, printing("n=3"));
    }

    void aTrialOfAnEarlierTextDoesNotCountForTheKeptOne()
    {
        Rig rig(here());
        rig.create({{"p.f90", printing("n=2")}}, wrong);
        draft(rig, printing("n=1"));
        QCOMPARE(must(rig.run({Trial})), Outcome::Finished);
        draft(rig, printing("n=4"));
        must(rig.workspace.edit("it", edits::keepDraftAsRevision()));
        QVERIFY(rig.finding()->matrix.cells.isEmpty());
    }

    void theGateRunsTheControlsAndDoubtsACellWhoseControlFails()
    {
        Rig rig(here());
        rig.create({{"p.f90", printing("n=2")}}, wrong);
        for (const QString text : {"n=1", "n=5"}) {
            draft(rig, printing(text));
            must(rig.workspace.edit("it", edits::keepDraftAsControl(text)));
            QCOMPARE(must(rig.run({RunOptions::Kind::Gate})), Outcome::Finished);
            QCOMPARE(rig.finding()->matrix.cells[0].cautions.contains(Caution::ControlFails), text == "n=5");
        }
        QCOMPARE(statesOf(sideMatrixOf(SideMatrixKind::Gate, *rig.finding())),
                 "baseline: fails-like, other folder: fails-like, other node: unknown, repeat: fails-like, "
                 "control 1: correct, control 2: fails-like");
    }

    void flagsReachOneFileAlone()
    {
        Rig rig(here());
        rig.createFrom(
            {.id = "it", .check = wrong, .fileFlags = {{"m.F90", "-DN=1"}}, .launcher = "env 'TEXT=a b'"},
            {{"m.F90", "module m\ninteger :: k = N\nend module\n"},
             {"p.F90",
              "use m\n#ifdef N\nk = 0\n#endif\nprint '(a,i0)', 'n=', k\nflush(6)\ncall system('echo $TEXT')\nend\n"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.whole(), "RUN_OK rc=0\nn=1\na b\n");
    }

    void ownStepsUseEachCellsCompiler()
    {
        Rig rig(here({gfortranToolchain(11), gfortranToolchain(12)}));
        rig.createFrom({.id = "it",
                        .check = {"out:n=1", {"compile:Unclassifiable"}},
                        .build = "$FC -c masked.f90\n$FC masked.o -o mine",
                        .run = "./mine"},
                       {{"masked.f90", readFile(fixturePath("masked.f90"))}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->status.label(), "Fixed in " + gfortranVersion(12));
    }

    void whatIsNotTheCompilersFaultIsVoid_data()
    {
        QTest::addColumn<NewFinding>("request");
        QTest::addColumn<QString>("setup");
        QTest::addColumn<QString>("cause");
        QTest::newRow("another compiler")
            << NewFinding{.build = "gfortran-11 p.f90 -o repro"} << "" << "did not use the cell's compiler";
        QTest::newRow("no program") << NewFinding{.build = "$FC p.f90"} << "" << "no program named repro";
        QTest::newRow("a file's flags") << NewFinding{.fileFlags = {{"p.f90", "-fno-openmp"}}} << "" << "directives on";
        QTest::newRow("a misspelt library") << NewFinding{.flags = "-lgompp"} << "" << "same way on an empty program";
        QTest::newRow("a launcher") << NewFinding{.launcher = "taskset -c 99999"} << "" << "launcher cannot start";
        QTest::newRow("a full disk") << NewFinding{.run = "./repro; echo x >/dev/full"} << "" << "the machine's limits";
        QTest::newRow("a sourced slip") << NewFinding() << "source <(echo 'modle load x; true')"
                                        << "modle: command not found";
        QTest::newRow("a passed-on word") << NewFinding{.flags = "-Xlinker -lm"} << "" << "";
        QTest::newRow("a blank in a flag")
            << NewFinding{.flags = "'-DX=a b'", .build = "$FC p.f90 -o repro"} << "" << "";
        QTest::newRow("a declared variable")
            << NewFinding{.run = "echo n=$N"} << "source <(echo 'declare -x N=$(($# + 1))')" << "";
    }

    void whatIsNotTheCompilersFaultIsVoid()
    {
        QFETCH(NewFinding, request);
        QFETCH(QString, setup);
        QFETCH(QString, cause);
        Rig rig(withToolchain(here(), {{"setup", setup}}));
        request.id = "it";
        request.check = wrong;
        rig.createFrom(request, {{"p.f90", "!$omp barrier\nprint '(a)', 'n=1'\nend\n"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        VERIFY_CONTAINS(rig.finding()->runs[0].voidText, cause);
        QCOMPARE(rig.finding()->matrix.cells[0].state, cause.isEmpty() ? CellState::Correct : CellState::Unknown);
    }

    void aChildThatLeavesItsProcessGroupIsEndedToo()
    {
        Rig rig(here());
        rig.createFrom({.id = "it",
                        .check = {.expect = "ok", .symptoms = {"runhang"}, .runSeconds = 1},
                        .run = "setsid sleep 1000 & echo waiting; wait"},
                       {{"p.f90", printing("")}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->runs[0].observation.stage, Stage::RunTimeout);
        must(rig.workspace.edit("it", edits::setRunSeconds("1000")));
        rig.launch();
        QTRY_COMPARE_WITH_TIMEOUT(rig.transcript.count("waiting"), 2, patienceMs);
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(m_jobs.path()), settlingMs);
    }

    void aLogThatCannotBeReadLosesNothing()
    {
        Rig rig(here());
        rig.create({{"p.f90", waitingProgram(rig.sandbox.path("go"))}});
        rig.launch(FollowMode::Leave);
        QCOMPARE(must(rig.wait()), Outcome::LeftRunning);
        rig.sandbox.write("go", "x");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(m_jobs.path()), patienceMs);
        const QString log = must(rig.workspace.openJobs())[0].folder + "/log";
        QVERIFY(QFile::rename(log, log + ".away"));
        VERIFY_CONTAINS(errorOf(rig.collect()), "Cannot read");
        QVERIFY(QFile::rename(log + ".away", log));
        QCOMPARE(must(rig.collect()), Outcome::Finished);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void eachGapGoesToOneMachine()
    {
        Rig rig(here());
        rig.create({{"p.f90", printing("n=1")}});
        Machine other = rig.machine;
        other.targets << MachineTarget{.name = "Other"};
        const auto gaps = [&] {
            QStringList labels;
            for (const QList<RerunRequest>& share :
                 shareOut({{rig.finding(), gapsOf(*rig.finding(), {rig.machine, other})}}, {rig.machine, other})) {
                labels << (share.isEmpty()
                               ? ""
                               : share[0].cellKeys.value(0).target + QString::number(share[0].cellKeys.size()));
            }
            return labels;
        };
        QCOMPARE(gaps(), (QStringList{"CPU1", "Other1"}));
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(gaps(), (QStringList{"", "Other1"}));
    }

    void aMachinesFileWithCommentsIsCopiedBeforeAFormRewritesIt()
    {
        const Sandbox sandbox;
        const QByteArray text = R"({"machines": [{"name": "m", "targets": [], "toolchains": []}]} // Mine.)";
        writeFile(machines::filePath(), text);
        VERIFY_CONTAINS(errorOf(machines::change(machines::to("m", [](Machine& machine) { machine.name = " "; }))),
                        "not empty");
        QCOMPARE(readBytes(machines::filePath()), text);
        must(machines::change(machines::to("m", [](Machine& machine) { machine.ssh = "host"; })));
        QCOMPARE(must(machines::load())[0].ssh, "host");
        const QFileInfoList copies = QFileInfo(machines::filePath()).dir().entryInfoList({"*.bak"});
        QCOMPARE(readBytes(copies.value(0).filePath()), text);
    }

    void theInterestingnessScriptHoldsOnToTheFailure()
    {
        Rig rig(here({gfortranToolchain(11), gfortranToolchain(12)}));
        const QString text = readFile(fixturePath("masked.f90"));
        rig.create({{"it's masked.f90", text}}, {"out:n=1", {"compile:Unclassifiable"}});
        const CellKey failing{{"GCC", gfortranVersion(11)}, "CPU"};
        const QString folder = rig.sandbox.path("reduce");
        VERIFY_CONTAINS(errorOf(exportReduction(*rig.finding(), rig.machine, failing, folder)), "no failing run");
        QCOMPARE(must(rig.run()), Outcome::Finished);
        must(exportReduction(*rig.finding(), rig.machine, failing, folder));
        VERIFY_CONTAINS(errorOf(exportReduction(*rig.finding(), rig.machine, failing, folder)), "exists");

        const auto isInteresting = [&](const QString& source) {
            writeFile(folder + "/it's masked.f90", source.toUtf8());
            return QProcess::execute("env", {"-C", folder, "./interesting.sh"}) == 0;
        };
        QVERIFY(isInteresting(text));
        QVERIFY(!isInteresting(QString(text).replace("omp masked", "omp single").replace("end masked", "end single")));
        QVERIFY(!isInteresting(QString(text).replace("omp masked", "omp mask"))); // The good release rejects this too.
    }
};

QTEST_GUILESS_MAIN(EvidenceTest)
#include "tst_evidence.moc"
