#include "models/workspace/edit/newfinding.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// Sets up two people's workspaces, each of which can make a finding "sum" of its own.
struct Pair {
    Sandbox sandbox;
    Store mine{sandbox.path("mine.faultline")};
    Store theirs{sandbox.path("theirs.faultline")};

    void make(Store& store, NewFinding request, const QString& program = "int main(void){}") const
    {
        request.id = "sum";
        request.paths = {sandbox.write("p.c", program)};
        request.check = request.check.expect.isEmpty() ? Check{"ok", {"wrong"}} : request.check;
        must(store.workspace.create(must(readNewFinding(request, {}))));
    }

    void makeDifferently()
    {
        make(mine, {.title = "One", .summary = "Mine"});
        make(theirs,
             {.title = "Two",
              .check = {"out:sum=2", {"wrong"}},
              .flags = "-O3",
              .summary = "Theirs",
              .workaround = "use -O1",
              .controls = {{"without the loop", sandbox.write("control.c", "int main(void){return 0;}")}}},
             "int main(void){for(;;);}");
    }

    ImportOutcome pull() { return mine.import(theirs.workspace.path()); }
    ImportOutcome push() { return theirs.import(mine.workspace.path()); }
};

QString conflictsOf(Store& store)
{
    QStringList keys;
    for (const MergeConflict& mergeConflict : store.finding().mergeConflicts) {
        keys << keyOf(mergeConflict.decision.field);
    }
    for (const Field field : store.finding().conflictingFields()) {
        keys << "source's " + keyOf(field);
    }
    return keys.join(' ');
}

void settleAll(Store& store, Edit (*choose)(Field))
{
    for (const MergeConflict& mergeConflict : store.finding().mergeConflicts) {
        store.edit(choose(mergeConflict.decision.field));
    }
}

const QString everyField = "check controls flags program summary title workaround";

} // namespace

/// Tests merging when two people have made the same finding.
class TwinsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyDifferenceBecomesAConflictOnce()
    {
        Pair pair;
        pair.makeDifferently();
        const FindingFields before = pair.mine.finding().values;
        VERIFY_CONTAINS(pair.pull().warnings.join('\n'),
                        "differs in its title, description, workaround, pass and fail rules, flags");
        QCOMPARE(pair.mine.finding().values, before);
        QCOMPARE(pair.mine.list("is:conflict"), "sum");
        const ImportOutcome again = pair.pull();
        QCOMPARE(again.warnings + again.updated, QStringList());

        pair.push();
        QCOMPARE(conflictsOf(pair.theirs), "check flags program summary title");
        const ImportOutcome back = pair.pull();
        QCOMPARE(back.warnings + back.updated, QStringList());
        QCOMPARE(conflictsOf(pair.mine), everyField);

        Store copy(pair.sandbox.path("copy.faultline"));
        copy.import(pair.mine.workspace.path());
        QCOMPARE(conflictsOf(copy), everyField);
    }

    void whatWasKeptStaysSettled()
    {
        Pair pair;
        pair.makeDifferently();
        pair.pull();
        settleAll(pair.mine, edits::keepMine);
        pair.push();
        QCOMPARE(pair.pull().warnings, QStringList());
        settleAll(pair.theirs, edits::takeMerged);
        QCOMPARE(pair.pull().warnings + pair.push().warnings, QStringList());
        QCOMPARE(conflictsOf(pair.mine) + conflictsOf(pair.theirs), "");
        QCOMPARE(pair.mine.finding().values.title, "One");
    }

    void whatWasTakenRaisesNothingOnEitherSide()
    {
        Pair pair;
        pair.makeDifferently();
        const FindingFields theirs = pair.theirs.finding().values;
        pair.pull();
        settleAll(pair.mine, edits::takeMerged);
        QCOMPARE(pair.mine.finding().controls.size(), 1);
        QCOMPARE(pair.push().warnings + pair.pull().warnings, QStringList());
        QCOMPARE(conflictsOf(pair.mine) + conflictsOf(pair.theirs), "");
        QCOMPARE(pair.theirs.finding().values, theirs);

        pair.mine.edit(edits::setTitle("Three"));
        QCOMPARE(pair.push().warnings + pair.pull().warnings, QStringList());
        QCOMPARE(pair.theirs.finding().values.title, "Three");
        QCOMPARE(conflictsOf(pair.mine) + conflictsOf(pair.theirs), "");
    }

    void takingTheirProgramMakesTheirRunsAndVerdictCount()
    {
        Pair pair;
        pair.make(pair.mine, {});
        pair.make(pair.theirs, {.launcher = "mpirun -n 2"});
        Run run = runOf("GCC 12, CPU", "RUN_OK rc=0");
        run.finding = "sum";
        run.revision = pair.theirs.finding().revision;
        must(pair.theirs.workspace.addRuns({run}));
        pair.theirs.edit(edits::setVerdict(Legality::Legal, "fine"));
        pair.pull();
        QCOMPARE(conflictsOf(pair.mine), "program");
        QVERIFY(pair.mine.finding().hasStaleVerdict());

        pair.mine.edit(edits::takeMerged(Field::Program));
        QCOMPARE(pair.mine.list("verdict:legal"), "sum");
        QCOMPARE(stateOf(pair.mine.finding().matrix, "GCC 12, CPU"), "correct");
    }

    void theirEditDoesNotReplaceWhatMineWasMadeWith()
    {
        Pair pair;
        pair.make(pair.mine, {.title = "One"});
        pair.make(pair.theirs, {.title = "Two"});
        pair.theirs.edit(edits::setTitle("Two, edited"));
        pair.theirs.edit(edits::setNotes("only theirs"));
        pair.pull();
        QCOMPARE(pair.mine.finding().values.title, "One");
        QCOMPARE(pair.mine.finding().values.notes, "only theirs");
        QCOMPARE(conflictsOf(pair.mine), "title");
        QCOMPARE(pair.mine.finding().mergeConflicts.first().decision.value.title, "Two, edited");
    }

    void anOwnFindingMeetsAnImportedOne()
    {
        Pair pair;
        pair.make(pair.mine, {.title = "One"});
        pair.theirs.import(Checkout(pair.sandbox).root());
        QCOMPARE(pair.pull().warnings.size(), 1);
        VERIFY_CONTAINS(conflictsOf(pair.mine), "check citations controls");
        QCOMPARE(pair.push().warnings.size(), 1);
        VERIFY_CONTAINS(conflictsOf(pair.theirs), "program title");
        pair.mine.edit(edits::takeMerged(Field::Program));
        QCOMPARE(pair.mine.finding().revision, pair.theirs.finding().revision);
        QCOMPARE(pair.pull().warnings + pair.push().warnings, QStringList());
    }
};

QTEST_GUILESS_MAIN(TwinsTest)
#include "tst_twins.moc"
