#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <QSemaphore>

using namespace faultline;
using namespace faultline::test;

namespace {

/// A window that shows the fixture checkout's "sum", while a script has a connection of its own.
struct SharedDesk {
    Imported script;
    QString machines = script.write("config/faultline/machines.json", "{\"machines\": []}");
    User user{script.workspace.path()};

    SharedDesk()
    {
        user.window().desk().select("sum");
        user.flushEdits();
    }

    /// Sends a key without letting the window refresh first.
    void press(Qt::Key key) { QTest::keyClick(user.window().windowHandle(), key, Qt::ControlModifier); }

    /// Nothing that the window asks of the workspace is answered until `act` has returned.
    void beforeItRefreshes(const std::function<void()>& act)
    {
        const auto busy = std::make_shared<QSemaphore>();
        user.window().desk().workspaceThread().work([busy] { return busy->tryAcquire(1, patienceMs); }, &user.window(),
                                                    [](bool) {});
        act();
        busy->release();
        user.flushEdits();
    }

    QString verdict() { return describeField(Field::Verdict, script.finding().values); }
};

} // namespace

/// The window while another connection changes its workspace.
class SharedWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aVerdictItsReasonAndAnUndoNeedNoPause()
    {
        SharedDesk desk;
        desk.beforeItRefreshes([&] {
            desk.press(Qt::Key_1);
            desk.user.type("fine");
            desk.press(Qt::Key_2);
            desk.user.find("matrix")->setFocus();
            desk.press(Qt::Key_Z);
        });
        QCOMPARE(desk.user.sees("errors"), "");
        QCOMPARE(desk.verdict(), "Legal: fine");
    }

    void aVerdictOnAChangedProgramIsRefusedAndItsReasonWaits()
    {
        SharedDesk desk;
        desk.beforeItRefreshes([&] {
            replaceIn(desk.script.checkout.finding("sum.f90"), "t = 0", "t = 1");
            desk.script.refresh();
            desk.press(Qt::Key_1);
        });
        VERIFY_CONTAINS(desk.user.sees("errors"), "The program has changed");
        QCOMPARE(desk.verdict(), "");
        desk.user.type("still fine");
        desk.user.keys("Ctrl+1");
        QCOMPARE(desk.verdict(), "Legal: still fine");
    }

    void aReasonDoesNotEndUpUnderAnotherVerdict()
    {
        SharedDesk desk;
        desk.beforeItRefreshes([&] {
            desk.script.edit(edits::setVerdict(Legality::Illegal, "a race"));
            desk.press(Qt::Key_1);
        });
        VERIFY_CONTAINS(desk.user.sees("errors"), "Illegal: a race");
        desk.user.keys("Ctrl+A");
        desk.user.type("no race");
        desk.user.keys("Alt+Up Alt+Down");
        QCOMPARE(desk.verdict(), "Illegal: a race");
        QCOMPARE(desk.user.sees("verdictWhy"), "no race");
        desk.user.click("legal");
        QCOMPARE(desk.verdict(), "Legal: no race");
    }

    void aRefusedReasonIsStoredOnlyByChoosingItsVerdict()
    {
        SharedDesk desk;
        desk.user.keys("Ctrl+1");
        desk.beforeItRefreshes([&] {
            desk.user.type("no race");
            desk.script.edit(edits::setVerdict(Legality::Illegal, "a race"));
        });
        QTRY_VERIFY_WITH_TIMEOUT(desk.user.sees("errors").contains("Pressing a verdict stores it"), patienceMs);
        desk.user.keys("Ctrl+Return");
        QCOMPARE(desk.verdict(), "Illegal: a race");
        desk.user.keys("Ctrl+1");
        QCOMPARE(desk.verdict(), "Legal: no race");
    }

    void refusedTextHoldsTheWindowOpenUntilItIsStoredOnPurpose()
    {
        SharedDesk desk;
        desk.user.keys("Ctrl+M");
        desk.beforeItRefreshes([&] {
            desk.user.type("mine");
            desk.script.edit(edits::setNotes("theirs"));
        });
        QTRY_VERIFY_WITH_TIMEOUT(desk.user.sees("errors").contains("to “theirs”"), patienceMs);
        desk.user.keys("Ctrl+Q");
        QVERIFY(desk.user.window().isVisible());
        QCOMPARE(desk.script.finding().values.notes, "theirs");
        desk.user.keys("Ctrl+Return");
        QCOMPARE(desk.script.finding().values.notes, "mine");
        QCOMPARE(desk.user.sees("errors"), "");
    }

    void aCellThatChangesBehindItsDialogIsNotMoved()
    {
        SharedDesk desk;
        desk.user.clickCell("Beta 2.0, Small");
        desk.user.click("moveCell");
        desk.user.type("mine");
        desk.script.edit(edits::moveCell(cellKeyOf("Beta 2.0, Small"), "theirs"));
        User::waitFor([&] { return !desk.user.window().desk().current()->values.cellMoves.isEmpty(); }, "the refresh");
        desk.user.keys("Return");
        VERIFY_CONTAINS(desk.user.sees("answerError"), "now counts as");
        const QWidget* error = desk.user.window().findChild<QWidget*>("answerError");
        QTRY_COMPARE_GE(error->height(), error->heightForWidth(error->width()));
        QCOMPARE(desk.user.sees("answer"), "mine");
        QCOMPARE(desk.script.finding().values.cellMoves.value(0).why, "theirs");
    }

    void undoNamesAnUnseenStepBeforeItTakesItBack()
    {
        SharedDesk desk;
        desk.user.click("legal");
        desk.script.edit(edits::setVerdict(Legality::Illegal, "theirs"), "ports/loop");
        User::waitFor([&] { return must(desk.user.window().desk().undoState().undo).findings.contains("ports/loop"); },
                      "the refresh");
        desk.user.keys("Ctrl+Z");
        VERIFY_CONTAINS(desk.user.sees("errors"), "verdict of ports/loop");
        QCOMPARE(desk.script.list("verdict:illegal"), "ports/loop");
        desk.user.keys("Ctrl+Z");
        QCOMPARE(desk.script.list("verdict:illegal"), "");
    }

    void aBulkEditStopsOnceAtAVerdictGivenBehindItsDialog()
    {
        SharedDesk desk;
        desk.user.click("findings");
        desk.user.keys("Ctrl+A Ctrl+1");
        desk.user.type("all fine");
        desk.script.edit(edits::setVerdict(Legality::Illegal, "theirs"), "ports/loop");
        desk.user.keys("Return");
        VERIFY_CONTAINS(desk.user.sees("bulkError"), "ports/loop: The verdict has been changed");
        QCOMPARE(desk.script.list("verdict:legal"), "");
        desk.user.keys("Return");
        QCOMPARE(desk.script.list("verdict:legal"), desk.script.list());
    }
};

QTEST_MAIN(SharedWindowTest)
#include "tst_sharedwindow.moc"
