#include "models/workspace/workspace.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

#include "models/workspace/edit/newfinding.h"
#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString id = "demo/row-sum";
const Citation atomic{"OpenMP", "5.2", "15.8.4", "311", "29-30"};
const Citation masked{"OpenMP", "5.1", "2.8"};

/// Sets up a workspace with the fixture page in it.
struct Bench {
    Sandbox sandbox;
    Workspace workspace = open();

    Bench() { import(pageText()); }
    Workspace open() const { return must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create)); }
    void restart() { workspace = open(); }
    Finding finding(const QString& name = id) { return *must(workspace.finding(name)); }
    void edit(const Edit& change, const QString& name = id) { must(workspace.edit(name, change)); }
    QString refusal(const Edit& change, const QString& name = id) { return errorOf(workspace.edit(name, change)); }

    ImportOutcome import(const QString& text, const QString& name = "page.txt")
    {
        return must(workspace.import(readInputs({sandbox.write(name, text)}, sandbox.workspace())));
    }

    Result<> create(const QString& name)
    {
        return readNewFinding({.id = name, .paths = {fixturePath("masked.f90")}, .check = {"ok", {"wrong"}}}, {})
            .and_then([this](const ImportedFinding& imported) { return workspace.create(imported); });
    }

    void run(const QString& cellKey, const QString& observation, qint64 started = 0)
    {
        Run made = runOf(cellKey, observation);
        made.started = QDateTime::fromSecsSinceEpoch(started);
        made.finding = id;
        made.revision = finding().revision;
        made.flags = finding().values.flags;
        must(workspace.addRuns({made}));
    }

    QStringList sections(const QString& name = id)
    {
        QStringList list;
        for (const Citation& citation : finding(name).values.citations) {
            list << citation.section;
        }
        return list;
    }
};

QList<Edit> everyKindOfEdit()
{
    return {edits::setTitle("Robert'); DROP TABLE finding; --"),
            edits::setNotes("two\nlines ✓"),
            edits::setWorkaround(""),
            edits::setSameAs(""),
            edits::setVerdict(Legality::Unspecified, "no order is promised"),
            edits::setDisposition(DispositionKind::OutOfScope),
            edits::setDispositionReason("host only"),
            edits::addCitations({atomic}),
            edits::moveCitation(atomic, -2),
            edits::setExpectation("out:total= 50"),
            edits::setRunSeconds("7"),
            edits::setFlags("-O3")};
}

} // namespace

class WorkspaceTest : public QObject
{
    Q_OBJECT

private slots:
    void factsComeBackAsTheyWentIn()
    {
        Bench bench;
        bench.restart();
        const ImportedFinding read = readInputs({fixturePath("page.txt")}, {}).good[0].findings[0];
        QCOMPARE(bench.finding().imported, read);
        QCOMPARE(bench.finding().values.citations[0].borrowedFrom, "demo/root");
    }

    void editsSurviveARestartAndAReimport()
    {
        Bench bench;
        for (const Edit& edit : everyKindOfEdit()) {
            bench.edit(edit);
        }
        const Finding edited = bench.finding();
        QCOMPARE(edited.values.title, "Robert'); DROP TABLE finding; --");
        QCOMPARE(must(edited.values.verdict).author, "triager");
        QCOMPARE(bench.sections(), (QStringList{"15.8.4", "4.4.3", "5.5.8"}));
        QCOMPARE(edited.history.size(), everyKindOfEdit().size());

        bench.restart();
        QCOMPARE(bench.import(pageText()).unchanged, QStringList{id});
        bench.import(pageText(), "a copy.txt");
        QCOMPARE(bench.finding().values, edited.values);
        QCOMPARE(bench.finding().history.size(), edited.history.size());
        QVERIFY(bench.finding().conflictingFields().isEmpty());
        QCOMPARE(must(bench.workspace.list()).size(), 1);
    }

    void undoAndRedoWalkTheSameStatesAcrossRestarts()
    {
        Bench bench;
        QRandomGenerator random(9);
        QList<FindingFields> states{bench.finding().values};
        qsizetype position = 0;
        for (int round = 0; round < 150; ++round) {
            const int choice = random.bounded(10);
            if (choice < 4) {
                const QList<Edit> all = everyKindOfEdit()
                                        << edits::setNotes(QString::number(round)) << edits::removeCitation(atomic);
                if (bench.workspace.edit(id, all[random.bounded(all.size())]) &&
                    bench.finding().values != states[position]) {
                    states = states.first(++position) << bench.finding().values;
                }
            } else if (choice < 7) {
                QCOMPARE(must(bench.workspace.replay(EditKind::Undo)).has_value(), position > 0);
                position = std::max<qsizetype>(0, position - 1);
            } else if (choice < 9) {
                QCOMPARE(must(bench.workspace.replay(EditKind::Redo)).has_value(), position + 1 < states.size());
                position = std::min(states.size() - 1, position + 1);
            } else {
                bench.restart();
                bench.import(pageText());
            }
            QCOMPARE(bench.finding().values, states[position]);
            QCOMPARE(must(bench.workspace.list())[0], summarise(bench.finding()));
        }
    }

    void historyKeepsWhatWasUndone()
    {
        Bench bench;
        bench.edit(edits::setVerdict(Legality::Legal, "because"));
        must(bench.workspace.replay(EditKind::Undo));
        const QList<HistoryEntry> history = bench.finding().history;
        QCOMPARE(history.size(), 2);
        QCOMPARE(history[0].kind, EditKind::Undo);
        QCOMPARE(history[0].before, "Legal: because");
        QCOMPARE(history[1].after, "Legal: because");
    }

    void oneSpellOfTypingIsOneStep()
    {
        Bench bench;
        for (const QString text : {"a", "ab", "abc"}) {
            Edit edit = edits::setNotes(text);
            edit.burst = "typing";
            bench.edit(edit);
        }
        QCOMPARE(bench.finding().history.size(), 1);
        QCOMPARE(bench.finding().values.notes, "abc");
        must(bench.workspace.replay(EditKind::Undo));
        QCOMPARE(bench.finding().values.notes, "");
    }

    void aSourceThatChangesUnderAnEditShowsBothValues()
    {
        Bench bench;
        const auto retitled = [](const QString& title) {
            return pageText().replace(QRegularExpression("Alpha 10: .*"), title);
        };
        bench.edit(edits::setTitle("mine"));
        QCOMPARE(bench.import(retitled("theirs")).updated, QStringList{id});
        QCOMPARE(bench.finding().values.title, "mine");
        QCOMPARE(bench.finding().undecided.title, "theirs");
        QCOMPARE(bench.finding().conflictingFields(), QList{Field::Title});

        bench.edit(edits::keepMine(Field::Title));
        QVERIFY(bench.finding().conflictingFields().isEmpty());
        bench.import(retitled("mine")); // The imported title equals the edit, so the edit is dropped.
        bench.import(retitled("newer"));
        QCOMPARE(bench.finding().values.title, "newer");
        QVERIFY(bench.finding().conflictingFields().isEmpty());
    }

    void citationsFromBothSidesAreKept()
    {
        Bench bench;
        bench.edit(edits::addCitations({atomic, atomic}));
        bench.edit(edits::removeCitation(bench.finding().values.citations[0]));
        bench.import(pageText().replace("\nEvidence", "\nOpenMP 5.2 §1.1\nEvidence"));
        QCOMPARE(bench.sections(), (QStringList{"5.5.8", "15.8.4", "1.1"}));
        bench.edit(edits::replaceCitation(atomic, masked));
        QCOMPARE(bench.sections(), (QStringList{"5.5.8", "2.8", "1.1"}));
        VERIFY_CONTAINS(bench.refusal(edits::removeCitation(atomic)), "no longer there");
    }

    void borrowedCitationsStayWhenOneIsAdded()
    {
        Bench bench;
        must(bench.create("twin"));
        bench.edit(edits::setSameAs(id), "twin");
        QCOMPARE(bench.finding("twin").values.citations[0].borrowedFrom, id);
        bench.edit(edits::addCitations({masked}), "twin");
        QCOMPARE(bench.sections("twin"), (QStringList{"4.4.3", "5.5.8", "2.8"}));
    }

    void badEditsChangeNothing()
    {
        Bench bench;
        must(bench.create("twin"));
        bench.edit(edits::setSameAs(id), "twin");
        VERIFY_CONTAINS(bench.refusal(edits::setSameAs("twin")), "leads back");
        VERIFY_CONTAINS(bench.refusal(edits::setSameAs(id)), "leads back");
        VERIFY_CONTAINS(bench.refusal(edits::setSameAs("typo")), "“typo”");
        VERIFY_CONTAINS(bench.refusal(edits::setTitle(" ")), "needs a title");
        VERIFY_CONTAINS(bench.refusal(edits::setSymptoms("wrong\ncrash:(")), "crash:(");
        VERIFY_CONTAINS(bench.refusal(edits::setNotes("x"), "absent"), "no finding “absent”");
        VERIFY_CONTAINS(errorOf(bench.create(id)), "in use");
        QVERIFY(bench.finding().history.isEmpty());
    }

    void aNewProgramMakesVerdictAndRunsStaleAndANewCommentDoesNot()
    {
        Bench bench;
        bench.edit(edits::setVerdict(Legality::Legal, "fine"));
        bench.run("GCC 12, CPU", "RUN_OK rc=0\ntotal= 50");
        bench.import(pageText().replace("! Adds", "! Sums"));
        QVERIFY(!bench.finding().hasStaleVerdict());
        QCOMPARE(stateOf(bench.finding().matrix, "GCC 12, CPU"), "correct");

        bench.import(pageText().replace("row = 1, 4", "row = 1, 5"));
        bench.edit(edits::setVerdictReason("reworded"));
        QVERIFY(bench.finding().hasStaleVerdict());
        QCOMPARE(stateOf(bench.finding().matrix, "GCC 12, CPU"), "unknown: not run");
        QCOMPARE(bench.finding().runs.size(), 1);
        bench.edit(edits::setVerdict(Legality::Legal));
        QVERIFY(!bench.finding().hasStaleVerdict());
    }

    void otherFlagsAreOtherEvidence()
    {
        Bench bench;
        bench.run("GCC 12, CPU", "RUN_OK rc=0\ntotal= 30");
        bench.edit(edits::setFlags("-O0"));
        bench.run("GCC 12, CPU", "RUN_OK rc=0\ntotal= 50");
        QCOMPARE(bench.finding().matrix.cells.size(), 1);
        bench.edit(edits::setFlags("-O2 -DROWS=4"));
        QCOMPARE(stateOf(bench.finding().matrix, "GCC 12, CPU"), "fails-like");
    }

    void aPassTurnsGreenOnlyOnceOlderEvidenceIsVoided()
    {
        Bench bench;
        const QString cellKey = "Alpha 10.10, Big unified";
        VERIFY_CONTAINS(bench.refusal(edits::voidOlderEvidence(cellKeyOf(cellKey), "patched")), "Rerun");
        bench.run(cellKey, "RUN_OK rc=0\ntotal= 31");
        bench.run(cellKey, "RUN_OK rc=0\ntotal= 50");
        QCOMPARE(stateOf(bench.finding().matrix, cellKey), "unknown: varies between runs");
        VERIFY_CONTAINS(bench.refusal(edits::voidOlderEvidence(cellKeyOf(cellKey), " ")), "reason");

        bench.edit(edits::voidOlderEvidence(cellKeyOf(cellKey), "the site patched the runtime"));
        bench.import(pageText());
        QCOMPARE(stateOf(bench.finding().matrix, cellKey), "correct");
        bench.edit(edits::restoreEvidence(cellKeyOf(cellKey)));
        QCOMPARE(stateOf(bench.finding().matrix, cellKey), "unknown: varies between runs");
    }

    void theLatestRerunIsTheLastStartedAndItsVoidingsEndWithTheProgram()
    {
        Bench bench;
        const QString cellKey = "Alpha 10.10, Big copy";
        bench.run(cellKey, "RUN_OK rc=0\ntotal= 31", 200);
        bench.run(cellKey, "RUN_OK rc=0\ntotal= 50", 100);
        bench.edit(edits::voidOlderEvidence(cellKeyOf(cellKey), "rebuilt"));
        QCOMPARE(stateOf(bench.finding().matrix, cellKey), "fails-like");

        bench.import(pageText().replace("row = 1, 4", "row = 1, 5"));
        QCOMPARE(stateOf(bench.finding().matrix, cellKey), "fails-differently");
    }

    void anOlderCopyOfAPageNeverComesBack()
    {
        Bench bench;
        const QString newer = pageText().replace("| Alpha 9.5 | correct", "| Alpha 9.5 | behaves incorrectly");
        QFile copy(bench.sandbox.write("page (1).txt", newer));
        QVERIFY(copy.open(QIODevice::Append) &&
                copy.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        const ImportOutcome report =
            must(bench.workspace.import(readInputs({bench.sandbox.path("")}, bench.sandbox.workspace())));
        VERIFY_CONTAINS(report.warnings.value(0), "page.txt was left out");

        bench.edit(edits::setNotes("worth keeping"));
        QCOMPARE(bench.import(pageText().replace("› " + id, "› other"), "page (1).txt").left, QStringList{id});
        QCOMPARE(stateOf(bench.finding().matrix, "Alpha 9.5, Big unified"), "fails-like");
    }

    void aRunIsStoredOnceWithItsBytes()
    {
        Bench bench;
        Run run = runOf("GCC 12, CPU", "RUN_FAIL rc=1\n");
        run.finding = id;
        run.observation.output = QByteArray("a\0\xff", 3);
        must(bench.workspace.addRuns({run, run}));
        QCOMPARE(bench.finding().runs, QList{run});
    }

    void aFindingThatLeavesItsSourceStaysOnlyForTheTriagersWork()
    {
        Bench bench;
        const auto renamed = [](const QString& name) { return pageText().replace("› " + id, "› " + name); };
        bench.edit(edits::setVerdict(Legality::Legal, "fine"));
        QCOMPARE(bench.import(renamed("second")).left, QStringList{id});
        QVERIFY(bench.finding().origin.gone);
        QCOMPARE(must(bench.finding().values.verdict).why, "fine");

        bench.import(renamed("third"));
        VERIFY_CONTAINS(errorOf(bench.workspace.finding("second")), "no finding");
        QCOMPARE(must(bench.workspace.list()).size(), 2);
    }

    void aPageDoesNotReplaceAFindingMadeHere()
    {
        Bench bench;
        must(bench.create("own"));
        QCOMPARE(bench.import(pageText().replace("› " + id, "› own"), "other.txt").warnings.size(), 1);
        QCOMPARE(bench.finding("own").imported.files[0].name, "masked.f90");
    }

    void searchTakesTextAsText()
    {
        Bench bench;
        must(bench.create("own"));
        const auto found = [&](const QString& query) { return must(bench.workspace.list(query)).size(); };
        QCOMPARE(found("!$OMP"), 2);
        QCOMPARE(found("reduction(+: node-5"), 1);
        QCOMPARE(found("masked node-5"), 0);
        QCOMPARE(found("%"), 0);
        QCOMPARE(found("\" OR 1 --"), 0);
    }

    void twoWritersKeepEachOthersEdits()
    {
        Bench bench;
        Workspace other = bench.open();
        must(other.edit(id, edits::addCitations({atomic})));
        QVERIFY(must(bench.workspace.changedOutside()));
        bench.edit(edits::addCitations({masked}));
        QVERIFY(!must(bench.workspace.changedOutside()));
        QCOMPARE(bench.sections(), (QStringList{"4.4.3", "5.5.8", "15.8.4", "2.8"}));
    }
};

QTEST_GUILESS_MAIN(WorkspaceTest)
#include "tst_workspace.moc"
