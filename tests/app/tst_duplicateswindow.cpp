#include "models/state/duplicates/duplicatereview.h"
#include "tests/app/user.h"

#include <QSemaphore>
#include <QStatusBar>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on three pairs. a and b have one program, c and d one message, and e and f one title.
struct Desktop {
    Sandbox sandbox;
    User user{filled()};

    QString filled() const
    {
        writeMachines({});
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
        const auto add = [&](const QString& id, const QString& title, const QString& code, const QString& output = {}) {
            NewFinding request{.id = id,
                               .title = title,
                               .paths = {sandbox.write(id + ".c", code)},
                               .check = {"ok", {"compile:error"}}};
            if (!output.isEmpty()) {
                request.reportedFailures << ReportedFailure{cellKeyOf("GCC 12.2.0, CPU"), "gcc x.c", output};
            }
            must(workspace.create(must(readNewFinding(request, {}))));
        };
        const QString crash = "x.c:1:1: internal compiler error: in gimplify_expr, at gimplify.cc:100";
        add("a", "<b>Twin</b>", "int a;\n");
        add("b", "<b>Twin</b>", "/* A copy. */\nint a;\n");
        add("c", "Long crash", "int c;\nint more;\n", crash);
        add("d", "Short crash", "int d;\n", crash);
        add("e", "Namesake", "int e;\n");
        add("f", "Namesake", "int f;\n");
        return sandbox.workspace();
    }

    /// Returns the ids on display, the kept one first.
    QString pair() { return user.sees("keptId") + user.sees("duplicateId"); }
    void look() { QTest::qWait(DuplicateReview::glance + std::chrono::milliseconds(50)); }

    /// Returns each stored decision, such as "b=a" for a duplicate and "d≠c" for a pair that is told apart.
    QString decisions()
    {
        QStringList texts;
        for (const Summary& summary : user.window().state().list.all()) {
            if (!summary.sameAs.isEmpty()) {
                texts << summary.id + '=' + summary.sameAs;
            }
            if (!summary.distinctFrom.isEmpty()) {
                texts << summary.id + "≠" + summary.distinctFrom.join(',');
            }
        }
        return texts.join(' ');
    }

    void pressWithoutWaiting(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(user.window().windowHandle(), key, modifiers);
    }
};

} // namespace

class DuplicatesWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPairIsDecidedAndUndoneByKeyboard()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Shift+F6");
        QCOMPARE(user.rows("duplicatePairs"), (QStringList{"a and b: the same program and title",
                                                           "c and d: the same message", "e and f: the same title"}));
        QCOMPARE(user.sees("keptTitle"), "<b>Twin</b>");
        VERIFY_CONTAINS(user.sees("pairDifferences"), "are the same");
        user.keys("M");
        QCOMPARE(desktop.decisions(), "b=a");
        QCOMPARE(desktop.pair(), "dc"); // The smaller program is kept.
        VERIFY_CONTAINS(user.sees("duplicateMessages"), "gimplify_expr");
        VERIFY_CONTAINS(user.sees("duplicateProgram"), "int more;");
        desktop.look();
        user.keys("S N");
        QCOMPARE(desktop.decisions(), "b=a d≠c");
        desktop.look();
        user.keys("S M");
        QCOMPARE(desktop.decisions(), "b=a d≠c e=f");
        QVERIFY(user.find("noDuplicates")->isVisible());
        user.keys("M N S 1");
        QCOMPARE(desktop.decisions(), "b=a d≠c e=f");

        user.keys("Ctrl+Z");
        QCOMPARE(desktop.pair(), "ef");
        user.keys("Ctrl+Z");
        QCOMPARE(desktop.pair(), "dc");
        QCOMPARE(desktop.decisions(), "b=a");
        user.keys("Ctrl+Shift+Z");
        QCOMPARE(desktop.pair(), "ef");
        user.restart();
        user.keys("Shift+F6");
        QCOMPARE(user.sees("pairCount"), "1 pair, likeliest first");
        user.keys("2");
        QCOMPARE(user.window().state().current.selectedId(), "f");
        QVERIFY(!user.find("duplicatePairs")->isVisible());
    }

    void theMouseAloneIsEnoughInASmallWindow()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.window().resize(1280, 720);
        user.clickTab("Duplicates");
        QCOMPARE(user.window().size(), QSize(1280, 720));
        user.clickRow("duplicatePairs", 1);
        user.click("swapPair");
        QCOMPARE(desktop.pair(), "cd");
        QVERIFY(user.find("keptMatrix")->isVisible());
        QCOMPARE_GT(user.find("keptProgram")->height(), 150);
        user.click("mergePair");
        desktop.look();
        user.click("dismissPair");
        QCOMPARE(desktop.decisions(), "d=c f≠e");
        user.click("duplicateOpen");
        QCOMPARE(user.window().state().current.selectedId(), "b");
    }

    void aFastKeyDecidesNoPairThatIsNotOnScreen()
    {
        Desktop desktop;
        User& user = desktop.user;
        QSemaphore busy;
        const auto occupyWorker = [&] {
            user.window().state().thread.work([&] { return busy.tryAcquire(1, patienceMs); }, this, [](bool) {});
        };
        occupyWorker();
        desktop.pressWithoutWaiting(Qt::Key_F6, Qt::ShiftModifier);
        desktop.pressWithoutWaiting(Qt::Key_M);
        busy.release();
        user.settle();
        QCOMPARE(desktop.decisions(), "");

        occupyWorker();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_M, Qt::Key_Up, Qt::Key_M, Qt::Key_M, Qt::Key_N}) {
            desktop.pressWithoutWaiting(key);
        }
        busy.release();
        user.settle();
        QCOMPARE(desktop.decisions(), "b=a");

        user.keys("Alt+Down");
        QCOMPARE(desktop.pair(), "ef");
        user.keys("F6");
        desktop.look();
        user.keys("Alt+1 M N");
        QCOMPARE(desktop.decisions(), "b=a");
    }

    void undoStopsAtAStepFromAnotherPage()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.clickRow("findings", 1);
        user.keys("Ctrl+2 Shift+F6");
        QCOMPARE(desktop.pair(), "ba"); // The finding with a verdict is kept.
        desktop.pressWithoutWaiting(Qt::Key_M);
        desktop.pressWithoutWaiting(Qt::Key_Z, Qt::ControlModifier);
        desktop.pressWithoutWaiting(Qt::Key_Z, Qt::ControlModifier);
        user.settle();
        QCOMPARE(desktop.decisions(), "");
        QVERIFY(user.window().state().list.all()[1].verdict);
        VERIFY_CONTAINS(user.window().statusBar()->currentMessage(), "Triage");
    }

    void aPairThatSomeoneElseHasDecidedIsNotOverwritten()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Shift+F6");
        must(must(Workspace::open(desktop.sandbox.workspace(), Workspace::Missing::Fail))
                 .edit(QString("b"), edits::setSameAs("e")));
        user.keys("M");
        QTRY_COMPARE(desktop.decisions(), "b=e");
    }

    void similarFindsATwinAndOpensItsPair()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.clickRow("findings", 0);
        user.keys("Ctrl+Shift+A");
        VERIFY_CONTAINS(user.rows("similar").join('|'), "b · the same program and title");
        user.clickRow("findings", 5);
        user.click("pairSimilar");
        QCOMPARE(desktop.pair(), "ef");
        user.keys("N F6");
        VERIFY_CONTAINS(user.sees("similarNote"), "No other finding");
    }
};

QTEST_MAIN(DuplicatesWindowTest)
#include "tst_duplicateswindow.moc"
