#include "models/workspace/edit/draftedits.h"
#include "models/workspace/edit/editguard.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const CellKey beta = cellKeyOf("Beta 2.0, Small");

/// Simulates a window that shows "sum" and never refreshes by itself, and a script with a connection of its own.
struct Rig {
    Imported script;
    Store window{script.workspace.path()};
    EditGuard guard;
    ShownPtr shown;

    Rig() { look(); }
    void look() { shown = guard.show(must(window.workspace.finding("sum"))); }
    /// Each of these two returns the reason for a refusal, or nothing.
    QString edit(const Edit& change) { return errorOf(guard.edit(window.workspace, {"sum"}, change, {shown}).result); }
    QString replay(EditKind kind) { return errorOf(guard.replay(window.workspace, kind, 0).result); }
    QString verdict() { return describeField(Field::Verdict, script.finding().values); }

    void changeProgram()
    {
        replaceIn(script.checkout.finding("sum.f90"), "t = 0", "t = 1");
        script.refresh();
    }

    QString addRun(const QString& observation, VoidCause cause = VoidCause::None)
    {
        const Finding finding = script.finding();
        Run run = runOf("GCC 12, CPU", observation);
        run.finding = "sum";
        run.started = QDateTime::fromSecsSinceEpoch(1700000000 + finding.runs.size());
        run.revision = finding.revision;
        run.flags = finding.values.flags;
        run.voidCause = cause;
        run.voidText = run.isVoid() ? "stopped" : "";
        must(script.workspace.addRuns({run}));
        return run.id;
    }
};

} // namespace

class EditGuardTest : public QObject
{
    Q_OBJECT

private slots:
    void aVerdictIsNotStampedOnAnUnseenProgram()
    {
        Rig rig;
        rig.changeProgram();
        VERIFY_CONTAINS(rig.edit(edits::setVerdict(Legality::Legal)), "The program has changed");
        QCOMPARE(rig.edit(edits::setNotes("these rest on no program")), "");
        QCOMPARE(rig.verdict(), "");
        rig.look();
        QCOMPARE(rig.edit(edits::setVerdict(Legality::Legal)), "");
    }

    void anUnseenVerdictIsNotReplacedRewordedOrCleared()
    {
        Rig rig;
        rig.script.edit(edits::setVerdict(Legality::Illegal, "a race"));
        for (const Edit& edit :
             {edits::setVerdict(Legality::Legal), edits::setVerdictReason("fine"), edits::setVerdict(std::nullopt)}) {
            VERIFY_CONTAINS(rig.edit(edit), "to “Illegal: a race”");
        }
        QCOMPARE(rig.verdict(), "Illegal: a race");
    }

    void theUsersOwnEditsNeedNoNewSnapshot()
    {
        Rig rig;
        rig.script.edit(edits::addCitations({{"OpenMP", "5.2", "1.1"}}));
        for (const Edit& edit :
             {edits::addCitations({{"OpenMP", "5.2", "1.2"}}), edits::startDraft(),
              edits::setDraftFile(rig.script.finding().program.files.first().name, "end"), edits::keepDraftAsRevision(),
              edits::setVerdict(Legality::Legal), edits::setVerdictReason("fine")}) {
            QCOMPARE(rig.edit(edit), "");
        }
        for (const EditKind kind : {EditKind::Undo, EditKind::Undo, EditKind::Redo}) {
            QCOMPARE(rig.replay(kind), "");
        }
        QCOMPARE(rig.edit(edits::setVerdictReason("better")), "");
        QCOMPARE(rig.verdict(), "Legal: better");
        QCOMPARE(rig.script.finding().values.citations.size(), 3);
    }

    void aCellIsMovedOnlyAsItWasShown()
    {
        Rig rig;
        rig.script.edit(edits::moveCell(beta, "theirs"));
        VERIFY_CONTAINS(rig.edit(edits::moveCell(beta, "mine")), "now counts as");
        VERIFY_CONTAINS(rig.edit(edits::restoreEvidence(beta)), "theirs");

        rig.script.edit(edits::restoreEvidence(beta));
        rig.script.checkout.writeRows(
            "a", readBytes(rig.script.checkout.path("rows.jsonl")).replace("no device found", "stack overflow"));
        rig.script.refresh();
        VERIFY_CONTAINS(rig.edit(edits::moveCell(beta, "mine")), "another message");
    }

    void onlyRunsThatWereShownAreVoided()
    {
        Rig rig;
        const Edit voiding = edits::voidOlderEvidence(cellKeyOf("GCC 12, CPU"), "a bad node");
        const QString older = rig.addRun("RUN_FAIL rc=137", VoidCause::Memory);
        rig.addRun("RUN_OK rc=0\nt= 7");
        rig.look();
        rig.addRun("RUN_OK rc=0\nt= 9");
        VERIFY_CONTAINS(rig.edit(voiding), "The runs of GCC 12, CPU have changed");

        const QString newer = rig.addRun("RUN_FAIL rc=137", VoidCause::Output);
        rig.look();
        VERIFY_CONTAINS(rig.edit(voiding), "gave no result");
        QCOMPARE(rig.edit(edits::voidRun(newer, "a full disk")), "");
        QCOMPARE(rig.edit(voiding), "");
        QVERIFY(std::ranges::contains(rig.script.finding().values.voidings, older, &Voiding::run));
        QCOMPARE(stateOf(rig.script.finding().matrix, "GCC 12, CPU"), "correct");
    }

    void aConflictIsSettledOnlyAsItWasShown()
    {
        Rig rig;
        rig.script.edit(edits::setSummary("mine"));
        replaceIn(rig.script.checkout.finding("sum.f90"), "is short", "is low");
        rig.script.refresh();
        rig.look();
        Store other(rig.script.path("other.faultline"));
        other.import(rig.script.checkout.root());
        other.edit(edits::setSummary("a third"));
        rig.script.import(other.workspace.path());
        for (const auto choose : {edits::keepMine, edits::takeSource, edits::takeMerged}) {
            VERIFY_CONTAINS(rig.edit(choose(Field::Summary)), "The conflict over the description has changed");
        }
        rig.look();
        QCOMPARE(rig.edit(edits::takeMerged(Field::Summary)), "");
    }

    void undoStopsAtAStepThatWasNotSeen()
    {
        Rig rig;
        rig.script.edit(edits::setNotes("from before"));
        must(rig.guard.start(rig.window.workspace));
        rig.script.edit(edits::setTitle("theirs"), "ports/loop");
        QCOMPARE(rig.edit(edits::setVerdict(Legality::Legal)), "");
        QCOMPARE(rig.replay(EditKind::Undo), "");
        VERIFY_CONTAINS(rig.replay(EditKind::Undo), "title of ports/loop");
        QCOMPARE(rig.script.finding("ports/loop").values.title, "theirs");

        must(rig.guard.showStep(rig.window.workspace, EditKind::Undo,
                                must(must(rig.window.workspace.undoState()).undo).id));
        QCOMPARE(rig.replay(EditKind::Undo) + rig.replay(EditKind::Undo), "");
        must(rig.script.workspace.replay(EditKind::Redo));
        VERIFY_CONTAINS(rig.replay(EditKind::Redo), "Nothing was redone");
    }

    void undoOfARefusedEditDoesNotTakeBackTheOneBefore()
    {
        Rig rig;
        QCOMPARE(rig.edit(edits::setNotes("stays")), "");
        rig.changeProgram();
        QVERIFY(!rig.edit(edits::setVerdict(Legality::Legal)).isEmpty());
        VERIFY_CONTAINS(rig.replay(EditKind::Undo), "your last edit was not stored");
    }

    void aBulkEditNamesEachFindingThatChangedSinceTheListWasRead()
    {
        Rig rig;
        const QStringList ids{"ports/loop", "sum", "ports/twin"};
        const journal::Position listed = must(rig.window.workspace.position());
        rig.script.edit(edits::setVerdict(Legality::Illegal, "before the dialog"), "ports/loop");
        const QList<ShownPtr> shown = must(rig.guard.showListed(rig.window.workspace, ids, listed));
        rig.changeProgram();
        const QString refusal =
            errorOf(rig.guard.edit(rig.window.workspace, ids, edits::setVerdict(Legality::Legal, "all"), shown).result);
        VERIFY_CONTAINS(refusal, "before the dialog");
        VERIFY_CONTAINS(refusal, "sum: The program has changed");
        QCOMPARE(rig.script.list("verdict:legal"), "");
        must(rig.guard.edit(rig.window.workspace, ids, edits::setWorkaround("-O1"), shown).result);
    }
};

QTEST_GUILESS_MAIN(EditGuardTest)
#include "tst_editguard.moc"
