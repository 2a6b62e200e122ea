#include "tests/app/user.h"
#include "tests/support/projects.h"

#include <QStatusBar>
#include <QTreeWidget>

using namespace faultline;
using namespace faultline::test;

namespace {

void waitForCell(User& user, const QString& cellKey, const QString& state)
{
    User::waitFor(
        [&] {
            const FindingPtr finding = user.window().state().current.finding();
            return finding && finding->matrix.find(cellKeyOf(cellKey)) && stateOf(finding->matrix, cellKey) == state &&
                   user.window().state().jobs.active().isEmpty();
        },
        cellKey + " to be " + state);
    user.settle();
}

QString cell(int major)
{
    return "GCC " + gfortranVersion(major) + ", CPU";
}

} // namespace

/// Brings bugs into the window with clicks and keys.
class EntryWindowTest : public QObject
{
    Q_OBJECT

    Lab m_lab;

private slots:
    void captureABuildFailure()
    {
        const Sandbox sandbox;
        writeMachines({m_lab.machine()});
        User user(sandbox.workspace());
        user.click("welcomeCapture");
        user.paste(writeTree(sandbox.path("project"), crashingProject()));
        user.click("captureCommand");
        user.type("false");
        user.keys("Return");
        User::waitFor([&] { return !user.sees("captureError").isEmpty(); }, "the explanation");
        VERIFY_CONTAINS(user.sees("captureError"), "failed with status 1, but no compiler");

        user.keys("Ctrl+A");
        user.type("make");
        user.keys("Return");
        User::waitFor([&] { return !user.sees("captureCopied").isEmpty(); }, "the capture");
        VERIFY_CONTAINS(user.sees("captureCopied"), "4 files");
        QCOMPARE(user.rows("captureFiles"), (QStringList{"include/", "src/"}));
        VERIFY_CONTAINS(user.sees("captureSummary"), "Flags for GCC only: -fno-inline");
        VERIFY_CONTAINS(user.sees("checkWords"), "the build fails and says “internal compiler error");
        QCOMPARE(user.sees("newId"), "solver");
        user.click("accept");

        waitForCell(user, cell(12), "fails-like");
        User::waitFor(
            [&] { return user.window().statusBar()->currentMessage().contains("It reproduces in a clean folder"); },
            "the confirmation");
        VERIFY_CONTAINS(user.sees("tags"), "compile only");
        VERIFY_CONTAINS(user.sees("program"), "subroutine solve");
        user.clickRow("fileTree", 0);
        user.keys("Down");
        QCOMPARE(user.sees("program"), "#define DEPTH 3");
    }

    void pasteAReportAndPointAtItsOutput()
    {
        const Sandbox sandbox;
        writeMachines({m_lab.machine()});
        User user(sandbox.workspace());
        user.click("welcomePaste");
        user.paste(
            "# The sum is off\n\nWith gfortran 9.1:\n\n```fortran\nprogram p\n  print '(a,i0)', 'sum=', N\nend program\n```\n\n"
            "```\n$ gfortran -cpp -DN=10 sum.f90 && touch " +
            sandbox.path("ran").remove(' ') + "\n$ ./a.out\nsum=0\n```\n");
        User::waitFor([&] { return !user.sees("reportOutput").isEmpty(); }, "the report to be read");
        QCOMPARE(user.sees("reportFileName"), "sum.f90");
        QCOMPARE(user.sees("reportToolchain"), "GCC 9.1");
        VERIFY_CONTAINS(user.sees("reportReading"), "Flags for GCC only: -cpp\nFlags for LLVM only: -cpp");
        user.click("accept");
        waitForCell(user, "GCC 9.1, CPU", "fails-like");

        user.keys("Ctrl+R");
        QVERIFY(!user.sees("script").contains("touch"));
        user.click("accept");
        waitForCell(user, cell(12), "unknown: no check");

        user.clickCell(cell(12));
        user.click("pointAtOutput");
        QCOMPARE(user.sees("pointingOutput"), "sum=10\n");
        QCOMPARE(user.rows("pointingRuns", 1), (QStringList{"shows the bug", "no check", "no check"}));
        user.keys("Shift+End");
        user.click("pointRight");
        VERIFY_CONTAINS(user.sees("checkWords"), "exits 0 and prints “sum=10”, and never those words with other");
        QCOMPARE(user.rows("pointingRuns", 1), (QStringList{"shows the bug", "passes", "passes"}));
        user.click("accept");
        waitForCell(user, cell(11), "correct");
    }

    void editRemoveAndUndo()
    {
        const Sandbox sandbox;
        writeMachines({m_lab.machine()});
        User user(sandbox.workspace());
        user.drop(sandbox.write("lib.f90", "subroutine s\nend\n"));
        user.click("accept");
        VERIFY_CONTAINS(user.sees("notices"), "No file seems to have a main program");

        user.keys("Shift+F4");
        user.click("newVariables");
        user.type("no variable");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("newError"), "sets no variable");
        user.click("newVariables");
        user.keys("Ctrl+A");
        user.type("N=1");
        user.keys("Shift+Tab Shift+Tab Shift+Tab Shift+Tab End");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("tags"), "compile only");
        QCOMPARE(user.window().state().current.finding()->values.extras.variables, QStringList{"N=1"});

        user.keys("Alt+I");
        user.choose({"Delete"});
        QCOMPARE(user.window().state().list.all().size(), 0);
        user.keys("Ctrl+Z");
        QCOMPARE(user.window().state().current.selectedId(), "lib");
        user.keys("Ctrl+Shift+Z");
        QCOMPARE(user.window().state().list.all().size(), 0);
        user.keys("Alt+E");
        user.choose({"Restore a Deleted"});
        user.click("accept");
        QCOMPARE(user.sees("title"), "lib");
    }
};

QTEST_MAIN(EntryWindowTest)
#include "tst_entrywindow.moc"
