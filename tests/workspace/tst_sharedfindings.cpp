#include "models/workspace/edit/draftedits.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/trustedcommands.h"
#include "tests/support/git.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QString failingCell = "Alpha 10.10, Big copy";
const QString source = "program mine\n  print *, 'n=', 1\nend program\n";
const WriteBack::Additions addMine{QStringList{"mine"}};

void addRun(Colleague& who, const QString& id, const QString& cell, const QString& observation)
{
    const Finding finding = who.finding(id);
    Run run = runOf(cell, observation);
    run.finding = id;
    run.revision = finding.revision;
    run.flags = finding.values.flags;
    run.conditions = conditionsOf(finding.variant(), run.cellKey.toolchain, run.env);
    run.node = "secret-node";
    must(who.workspace.addRuns({run}));
}

/// Makes the finding "mine", with a control and a failing run.
void create(Team& team, const QStringList& moreFiles = {}, const QString& build = {})
{
    const NewFinding request{
        .id = "mine",
        .title = "n is short",
        .paths = moreFiles + QStringList{team.sandbox.write("in/a.f90", source)},
        .check = {.expect = "out:n= 2", .symptoms = {"wrong"}},
        .flags = "-O3",
        .build = build,
        .controls = {{"with two", team.sandbox.write("control/a.f90", QString(source).replace('1', '2'))}}};
    must(team.ann.workspace.create(must(readNewFinding(request, team.ann.workspace.path()))));
    addRun(team.ann, "mine", failingCell, "RUN_OK rc=0\nn= 1\n");
}

void draft(Colleague& who, const QString& id, const QString& old, const QString& replacement)
{
    const SourceFile file = who.finding(id).program.files.last();
    who.edit(edits::startDraft(), id);
    who.edit(edits::setDraftFile(file.name, QString(file.text).replace(old, replacement)), id);
}

int decidedCells(const Finding& finding)
{
    return int(std::ranges::count_if(finding.matrix.cells, [](const Cell& cell) { return cell.runs > 0; }));
}

void compareFindings(const Finding& theirs, const Finding& mine)
{
    QCOMPARE(theirs.revision, mine.revision);
    QCOMPARE(theirs.values.title, mine.values.title);
    QCOMPARE(theirs.values.check, mine.values.check);
    QCOMPARE(theirs.values.flags, mine.values.flags);
    QCOMPARE(theirs.values.verdict, mine.values.verdict);
    QCOMPARE(theirs.controls.size(), mine.controls.size());
    QCOMPARE(stateOf(theirs.matrix, failingCell), stateOf(mine.matrix, failingCell));
    QVERIFY(!theirs.hasStaleVerdict());
}

} // namespace

class SharedFindingsTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewFindingReachesTheColleagueThroughAMerge_data()
    {
        QTest::addColumn<QString>("form");
        QTest::addColumn<QString>("file");
        QTest::newRow("listed") << "listed" << "data/findings/mine.f90";
        QTest::newRow("proposed") << "proposed" << "data/findings/proposed/mine.f90";
        QTest::newRow("several files") << "several" << ".faultline/mine.files/program/m.f90";
    }

    void aNewFindingReachesTheColleagueThroughAMerge()
    {
        QFETCH(QString, form);
        QFETCH(QString, file);
        Team team;
        auto& [sandbox, ann, bob] = team;
        create(team,
               form == "several" ? QStringList{sandbox.write("in/m.f90", "module m\nend module\n")} : QStringList());
        ann.edit(edits::setVerdict(Legality::Legal, "fine"), "mine");
        draft(ann, "mine", "1", "3");
        ann.edit(edits::keepDraftAsControl("with three"), "mine");
        const Finding made = ann.finding("mine");
        QCOMPARE(stateOf(made.matrix, failingCell), "fails-like");
        QCOMPARE(ann.plan().diff(), "");

        const WriteBack::Additions additions{addMine.ids, form == "proposed"};
        const WriteBack plan = ann.plan(additions);
        bob.git({"apply", "--check", sandbox.write("new.patch", plan.diff())});
        QVERIFY(!plan.diff().contains("secret-node"));
        ann.publish(additions);
        QVERIFY(QFile::exists(ann.git.path(file)));
        QCOMPARE(readFile(ann.git.path("data/findings/index.yaml"))
                     .contains("  - file: mine.f90\n    toolchains: [alpha10]\n"),
                 form == "listed");
        QCOMPARE(plan.diff().contains("+! control: controls/mine-with-two-"), form != "several");
        compareFindings(ann.finding("mine"), made);
        QCOMPARE(ann.list("is:edited") + ann.list("is:conflict") + ann.plan().diff(), "");

        bob.edit(edits::setVerdict(Legality::Illegal, "a race"));
        bob.publish();
        bob.takeFrom(ann);
        compareFindings(bob.finding("mine"), made);

        bob.edit(edits::setTitle("n is low"), "mine");
        bob.publish();
        ann.takeFrom(bob);
        QCOMPARE(ann.finding("mine").values.title, "n is low");
    }

    void aTeamFolderCarriesEditsBothWays()
    {
        Team team(Team::Start::Empty);
        auto& [sandbox, ann, bob] = team;
        create(team, {sandbox.write("in/m.f90", "module m\nend module\n")});
        const Finding made = ann.finding("mine");
        ann.publish();
        QCOMPARE(readFile(ann.git.path("findings/mine/program/a.f90")), source);
        bob.takeFrom(ann);
        compareFindings(bob.finding("mine"), made);

        draft(bob, "mine", "1", "0");
        bob.edit(edits::keepDraftAsRevision(), "mine");
        QCOMPARE(decidedCells(bob.finding("mine")), 0);
        addRun(bob, "mine", failingCell, "RUN_OK rc=0\nn= 0\n");
        bob.edit(edits::setVerdict(Legality::Legal, "fine"), "mine");
        bob.publish();
        ann.edit(edits::setNotes("Mine."), "mine");
        ann.publish();
        ann.takeFrom(bob);
        compareFindings(ann.finding("mine"), bob.finding("mine"));

        addRun(ann, "mine", "Alpha 11.0, Big copy", "RUN_OK rc=0\nn= 2\n");
        QCOMPARE(ann.waiting(), 1);
        ann.publish();
        bob.takeFrom(ann);
        QCOMPARE(stateOf(bob.finding("mine").matrix, "Alpha 11.0, Big copy"), "correct");
        QCOMPARE(bob.finding("mine").values.notes, "Mine.");
        QCOMPARE(ann.waiting() + bob.waiting(), 0);
    }

    void aFindingThatLeavesTheFolderIsMineAgain()
    {
        Team team(Team::Start::Empty);
        Colleague& ann = team.ann;
        create(team);
        ann.edit(edits::setVerdict(Legality::Legal, "fine"), "mine");
        const Finding made = ann.finding("mine");
        ann.write();
        ann.git({"stash", "-u"});
        VERIFY_CONTAINS(ann.refresh().warnings.join('\n'), "mine is no longer in the repository");
        compareFindings(ann.finding("mine"), made);
        QCOMPARE(ann.plan().candidates.size(), 1);

        ann.git({"stash", "pop"});
        QCOMPARE(ann.refresh().warnings, QStringList());
        compareFindings(ann.finding("mine"), made);
        QCOMPARE(ann.plan().diff(), "");
    }

    void aColleaguesCommandsAreNotTrusted()
    {
        Team team(Team::Start::Empty);
        auto& [sandbox, ann, bob] = team;
        create(team, {}, "$FC a.f90 -o repro");
        ann.publish();
        replaceIn(ann.git.path(".faultline/mine.yaml"), "-o repro", "-o repro; echo more");
        ann.git.commit();
        bob.takeFrom(ann);
        const QString commands = bob.finding("mine").program.commands();
        VERIFY_CONTAINS(commands, "echo more");
        QVERIFY(!trustedcommands::check({.ownCommands = {{commands, "mine"}}}));
    }

    void aSharedFileCannotNameOtherFiles()
    {
        Team team(Team::Start::Empty);
        create(team);
        team.ann.write();
        replaceIn(team.ann.git.path(".faultline/mine.yaml"), "findings/mine/program/a.f90",
                  "findings/mine/../../.git/config");
        VERIFY_CONTAINS(team.ann.refresh().warnings.value(0), "is not among this finding's own files");
        QCOMPARE(team.ann.finding("mine").program.files.first().text, source);
    }

    void oldRowsDecideNoCellOfAnEditedProgram_data()
    {
        QTest::addColumn<QString>("caseProgram");
        QTest::newRow("own file") << "";
        QTest::newRow("copy") << readFile(fixturePath("checkout/data/findings/sum.f90")).section('\n', 1, 9) + '\n';
        QTest::newRow("rewritten") << "program other\n  integer :: t\n  t = 0\nend program\n";
    }

    void oldRowsDecideNoCellOfAnEditedProgram()
    {
        QFETCH(QString, caseProgram);
        Team team;
        auto& [sandbox, ann, bob] = team;
        if (!caseProgram.isEmpty()) {
            writeFile(ann.git.path("data/vendor/checks/src/sum.f90"), caseProgram.toUtf8());
            replaceIn(ann.git.path("data/vendor/checks/cases.json"), "../../findings/sum.f90", "src/sum.f90");
            ann.git.commit();
            ann.refresh();
        }
        const Finding original = ann.finding();
        QVERIFY(decidedCells(original) > 0);
        draft(ann, "sum", "t = 0", "t = 5");
        ann.edit(edits::keepDraftAsRevision());
        ann.edit(edits::setTitle("edited"));
        addRun(ann, "sum", failingCell, "RUN_OK rc=0\nt= 7\n");
        const Finding edited = ann.finding();
        ann.publish();
        VERIFY_CONTAINS(ann.git({"show", "--", "data"}), "+  t = 5");
        QCOMPARE(ann.list("is:edited") + ann.plan().diff(), "");
        bob.takeFrom(ann);
        compareFindings(bob.finding(), edited);
        QCOMPARE(decidedCells(bob.finding()), 1);
        QCOMPARE(decidedCells(ann.finding()), 1);
        QCOMPARE(bob.finding().values.citations, original.values.citations);

        ann.git({"checkout", "HEAD~1"});
        VERIFY_CONTAINS(ann.refresh().warnings.join('\n'), "change to the program was written back");
        QCOMPARE(ann.finding().revision, edited.revision);
        ann.git({"checkout", "main"});
        ann.refresh();
        must(ann.workspace.replay(EditKind::Undo));
        must(ann.workspace.replay(EditKind::Undo));
        QCOMPARE(ann.finding().revision, original.revision);
    }

    void oldRowsDecideNoCellUnderSharedFlags()
    {
        for (const Edit& edit : {edits::setFlags("-O0"), edits::setVariables("A=1")}) {
            Team team;
            team.ann.edit(edit);
            team.ann.publish();
            team.bob.takeFrom(team.ann);
            QCOMPARE(team.bob.finding().variant(), team.ann.finding().variant());
            QCOMPARE(decidedCells(team.bob.finding()) + decidedCells(team.ann.finding()), 0);
        }
    }

    void aPassStopsCountingForColleaguesOnceItsMachineChanges()
    {
        Team team(Team::Start::Empty);
        auto& [sandbox, ann, bob] = team;
        create(team);
        const QString cell = "Beta 1, Small";
        const auto runWith = [&](const QString& flags, const QString& observation) {
            const Finding finding = team.ann.finding("mine");
            Run run = runOf(cell, observation);
            run.finding = "mine";
            run.revision = finding.revision;
            run.flags = finding.values.flags;
            run.conditions = conditionsOf(finding.variant(), run.cellKey.toolchain, run.env);
            run.setup = MachineSetup();
            run.setup->toolchainFlags = flags;
            must(team.ann.workspace.addRuns({run}));
            QCOMPARE(team.ann.plan().files.isEmpty(), false);
            team.ann.publish();
            team.bob.takeFrom(team.ann);
        };
        runWith("-O0", "RUN_OK rc=0\nn= 2\n");
        QCOMPARE(stateOf(bob.finding("mine").matrix, cell), "correct");
        runWith("-O2", "RUN_OK rc=0\nn= 1\n");
        QCOMPARE(stateOf(bob.finding("mine").matrix, cell), "fails-like");
        QCOMPARE(bob.finding("mine").matrix.find(cellKeyOf(cell))->runs, 1);
        QCOMPARE(ann.plan().diff() + bob.plan().diff(), "");
    }

    void aWrittenProgramCanBeTakenBack()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        const QString original = ann.finding().revision;
        draft(ann, "sum", "end", "continue\nend");
        ann.edit(edits::keepDraftAsRevision());
        ann.publish();
        QVERIFY(ann.finding().revision != original);
        must(ann.workspace.replay(EditKind::Undo));
        ann.publish();
        QCOMPARE(ann.finding().revision, original);
        QCOMPARE(ann.plan().diff(), "");
        QCOMPARE(ann.list("is:inbox"), "");
    }

    void aProgramWithConflictMarkersIsNotRead()
    {
        Imported store;
        const QString revision = store.finding().revision;
        replaceIn(store.checkout.finding("sum.f90"), "\nend",
                  "\n<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> theirs\nend");
        VERIFY_CONTAINS(store.refresh().warnings.join(' '), "sum.f90 has conflict markers");
        QCOMPARE(store.finding().revision, revision);
        QVERIFY(!store.finding().origin.gone);
    }

    void gitsLineEndsLeaveAVerdictCurrent()
    {
        Team team(Team::Start::Empty);
        auto& [sandbox, ann, bob] = team;
        create(team);
        ann.edit(edits::setVerdict(Legality::Legal, "fine"), "mine");
        QDir().mkpath(sandbox.path("slip"));
        VERIFY_CONTAINS(errorOf(ann.workspace.planWriteBack(sandbox.path("slip"))), "git init");
        ann.publish();
        bob.git({"config", "core.autocrlf", "true"});
        bob.takeFrom(ann);
        compareFindings(bob.finding("mine"), ann.finding("mine"));
    }

    void aRemovedControlLeavesNoFile()
    {
        Team team;
        Colleague& ann = team.ann;
        draft(ann, "sum", " simd", "");
        ann.edit(edits::keepDraftAsControl("plain loop"));
        ann.write();
        QCOMPARE(ann.finding().controls.size(), 2);
        ann.edit(edits::removeControl(ann.finding().values.controls.first().id));
        ann.write();
        QCOMPARE(ann.git({"status", "--porcelain", "data"}), "");
    }
};

QTEST_GUILESS_MAIN(SharedFindingsTest)
#include "tst_sharedfindings.moc"
