#include "tests/app/user.h"
#include "views/code/codeview.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on the demo's large program, which has crashed gfortran 12 behind a real sshd.
struct Bench {
    Lab lab;
    Sandbox sandbox;
    User user{prepared()};

    Bench() { rerun(); }

    void rerun()
    {
        user.keys("Ctrl+R");
        user.click("accept");
        User::waitFor([this] { return !user.sees("reduceCell").isEmpty(); }, "the failing cell");
    }

    QString prepared() const
    {
        QJsonObject machine = lab.machine();
        machine["toolchains"] = QJsonArray{gfortranToolchain(12)};
        writeMachines({machine});
        NewFinding request{.paths = {SOURCE_DIR "/resources/demo/programs/large-solver.f90"},
                           .check = {"out:check=pass", {"compile:in expand_oacc_for"}}};
        for (const char* id : {"solver", "solver-again"}) {
            request.id = id;
            must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create))
                     .create(must(readNewFinding(request, {}))));
        }
        return sandbox.workspace();
    }

    int shownLines() { return int(user.sees("reducedProgram").count('\n')) + 1; }

    void startAndSeeItShrink()
    {
        user.click("reduceCell");
        VERIFY_CONTAINS(user.sees("script"), "-fopenacc large-solver.f90");
        user.click("accept");
        User::waitFor([this] { return shownLines() < 500; }, "the program to shrink");
    }

    void waitForEnd()
    {
        // Each step gets the usual patience, so that a slow computer is not taken for a hang.
        while (user.sees("dismissReduction").isEmpty()) {
            const QString step = user.sees("reductionStep");
            User::waitFor(
                [&] { return user.sees("reductionStep") != step || !user.sees("dismissReduction").isEmpty(); },
                "the reduction's next step");
        }
        user.settle();
    }
};

} // namespace

class ReduceWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void fromAFailingCellToATicket()
    {
        Bench bench;
        User& user = bench.user;
        bench.startAndSeeItShrink();
        VERIFY_CONTAINS(user.find("sizePlot")->accessibleDescription(), "From 990 to");
        bench.waitForEnd();
        VERIFY_CONTAINS(user.sees("reductionStep"), "was confirmed from scratch, and is now the draft");
        QVERIFY(bench.shownLines() <= 20);
        QCOMPARE(bench.lab.logins(), 1);
        user.click("dismissReduction");

        VERIFY_CONTAINS(user.sees("dependenceSentence"), "It needs private(work) with an allocatable array");
        user.click("keepRevision");
        const auto* program = user.find<CodeView>("program");
        QStringList marked;
        for (const auto& [line, mark] : program->marks().asKeyValueRange()) {
            marked << (mark.matters ? program->toPlainText().section('\n', line - 1, line - 1) : QString());
        }
        QCOMPARE(marked.filter("allocatable").size(), 1);
        QCOMPARE(marked.filter("private(work)").size(), 1);
        const QMap<int, CodeView::Mark> marks = program->marks();
        user.keys("Ctrl+Z");
        QCOMPARE(user.find<CodeView>("draft large-solver.f90")->marks(), marks);
        user.click("keepRevision");

        user.clickRow("factors", 0);
        user.click("useAsWorkaround");
        user.keys("F9");
        VERIFY_CONTAINS(user.sees("section depends"), "It needs `private(work)`");
        VERIFY_CONTAINS(user.sees("section workaround"), "Give the array work a fixed size.");
        VERIFY_CONTAINS(user.sees("section control"), "It compiles with this change");
    }

    void stopKeepsTheBestAndUndoTakesItBack()
    {
        Bench bench;
        bench.startAndSeeItShrink();
        bench.user.click("stopShownReduction");
        bench.waitForEnd();
        VERIFY_CONTAINS(bench.user.sees("reductionStatus"), "is now the draft");
        bench.user.click("dismissReduction");
        QVERIFY(!bench.user.sees("keepRevision").isEmpty());
        bench.user.keys("Ctrl+Z");
        QCOMPARE(bench.user.sees("keepRevision"), "");
    }

    void theBarShowsTheReductionThatIsRunning()
    {
        Bench bench;
        bench.startAndSeeItShrink();
        bench.user.click("stopShownReduction");
        bench.waitForEnd();
        bench.user.click("closeReduction");
        bench.user.clickRow("findings", 1);
        bench.rerun();
        bench.user.keys("F12");
        bench.user.click("accept");
        User::waitFor([&] { return bench.user.sees("reductionStatus").contains("(and 1 more reduction)"); },
                      "the second reduction");
        QVERIFY(!bench.user.sees("stopShownReduction").isEmpty());
    }

    void aReductionIsResumedAfterARestart()
    {
        Bench bench;
        User& user = bench.user;
        bench.startAndSeeItShrink();
        user.restart();
        User::waitFor([&] { return user.sees("interruptedReduction").contains("(at first 990)"); },
                      "the offer to resume");
        user.click("resumeReduction");
        user.click("accept");
        bench.waitForEnd();
        QVERIFY(bench.shownLines() <= 20);
        QCOMPARE(user.sees("interruptedReduction"), "");
        QVERIFY(QDir(bench.lab.workdir()).isEmpty());
    }
};

QTEST_MAIN(ReduceWindowTest)
#include "tst_reducewindow.moc"
