#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <QSemaphore>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on the fixture checkout's "sum", and a second connection that stands for a script.
struct SharedWorkspace {
    Imported script;
    QString machines = script.write("config/faultline/machines.json", "{\"machines\": []}");
    User user{script.workspace.path()};

    SharedWorkspace()
    {
        user.window().state().current.select("sum");
        user.settle();
    }

    /// Sends a key without letting the window refresh first.
    void press(Qt::Key key) { QTest::keyClick(user.window().windowHandle(), key, Qt::ControlModifier); }

    /// Nothing that the window asks of the workspace is answered until `act` has returned.
    void beforeItRefreshes(const std::function<void()>& act)
    {
        const auto busy = std::make_shared<QSemaphore>();
        user.window().state().thread.work([busy] { return busy->tryAcquire(1, patienceMs); }, &user.window(),
                                          [](bool) {});
        act();
        busy->release();
        user.settle();
    }

    QString verdict() { return describeField(Field::Verdict, script.finding().values); }
};

} // namespace

/// Tests the window while another connection changes its workspace.
class SharedWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aVerdictItsReasonAndAnUndoNeedNoPause()
    {
        SharedWorkspace shared;
        shared.beforeItRefreshes([&] {
            shared.press(Qt::Key_1);
            shared.user.type("fine");
            shared.press(Qt::Key_2);
            shared.user.find("matrix")->setFocus();
            shared.press(Qt::Key_Z);
        });
        QCOMPARE(shared.user.sees("errors"), "");
        QCOMPARE(shared.verdict(), "Legal: fine");
    }

    void aVerdictOnAChangedProgramIsRefusedAndItsReasonWaits()
    {
        SharedWorkspace shared;
        shared.beforeItRefreshes([&] {
            replaceIn(shared.script.checkout.finding("sum.f90"), "t = 0", "t = 1");
            shared.script.refresh();
            shared.press(Qt::Key_1);
        });
        VERIFY_CONTAINS(shared.user.sees("errors"), "The program has changed");
        QCOMPARE(shared.verdict(), "");
        shared.user.type("still fine");
        shared.user.keys("Ctrl+1");
        QCOMPARE(shared.verdict(), "Legal: still fine");
    }

    void aReasonDoesNotEndUpUnderAnotherVerdict()
    {
        SharedWorkspace shared;
        shared.beforeItRefreshes([&] {
            shared.script.edit(edits::setVerdict(Legality::Illegal, "a race"));
            shared.press(Qt::Key_1);
        });
        VERIFY_CONTAINS(shared.user.sees("errors"), "Illegal: a race");
        shared.user.keys("Ctrl+A");
        shared.user.type("no race");
        shared.user.keys("Alt+Up Alt+Down");
        QCOMPARE(shared.verdict(), "Illegal: a race");
        QCOMPARE(shared.user.sees("verdictWhy"), "no race");
        shared.user.click("legal");
        QCOMPARE(shared.verdict(), "Legal: no race");
    }

    void aRefusedReasonIsStoredOnlyByChoosingItsVerdict()
    {
        SharedWorkspace shared;
        shared.user.keys("Ctrl+1");
        shared.beforeItRefreshes([&] {
            shared.user.type("no race");
            shared.script.edit(edits::setVerdict(Legality::Illegal, "a race"));
        });
        QTRY_VERIFY_WITH_TIMEOUT(shared.user.sees("errors").contains("Pressing a verdict stores it"), patienceMs);
        shared.user.keys("Ctrl+Return");
        QCOMPARE(shared.verdict(), "Illegal: a race");
        shared.user.keys("Ctrl+1");
        QCOMPARE(shared.verdict(), "Legal: no race");
    }

    void refusedTextHoldsTheWindowOpenUntilItIsStoredOnPurpose()
    {
        SharedWorkspace shared;
        shared.user.keys("Ctrl+M");
        shared.beforeItRefreshes([&] {
            shared.user.type("mine");
            shared.script.edit(edits::setNotes("theirs"));
        });
        QTRY_VERIFY_WITH_TIMEOUT(shared.user.sees("errors").contains("to “theirs”"), patienceMs);
        shared.user.keys("Ctrl+Q");
        QVERIFY(shared.user.window().isVisible());
        QCOMPARE(shared.script.finding().values.notes, "theirs");
        shared.user.keys("Ctrl+Return");
        QCOMPARE(shared.script.finding().values.notes, "mine");
        QCOMPARE(shared.user.sees("errors"), "");
    }

    void aCellThatChangesBehindItsDialogIsNotMoved()
    {
        SharedWorkspace shared;
        shared.user.clickCell("Beta 2.0, Small");
        shared.user.click("moveCell");
        shared.user.type("mine");
        shared.script.edit(edits::moveCell(cellKeyOf("Beta 2.0, Small"), "theirs"));
        User::waitFor([&] { return !shared.user.window().state().current.finding()->values.cellMoves.isEmpty(); },
                      "the refresh");
        shared.user.keys("Return");
        VERIFY_CONTAINS(shared.user.sees("answerError"), "now counts as");
        const QWidget* error = shared.user.window().findChild<QWidget*>("answerError");
        QTRY_COMPARE_GE(error->height(), error->heightForWidth(error->width()));
        QCOMPARE(shared.user.sees("answer"), "mine");
        QCOMPARE(shared.script.finding().values.cellMoves.value(0).why, "theirs");
    }

    void undoNamesAnUnseenStepBeforeItTakesItBack()
    {
        SharedWorkspace shared;
        shared.user.click("legal");
        shared.script.edit(edits::setVerdict(Legality::Illegal, "theirs"), "ports/loop");
        User::waitFor(
            [&] { return must(shared.user.window().state().undo.state().undo).findings.contains("ports/loop"); },
            "the refresh");
        shared.user.keys("Ctrl+Z");
        VERIFY_CONTAINS(shared.user.sees("errors"), "verdict of ports/loop");
        QCOMPARE(shared.script.list("verdict:illegal"), "ports/loop");
        shared.user.keys("Ctrl+Z");
        QCOMPARE(shared.script.list("verdict:illegal"), "");
    }

    void aBulkEditStopsOnceAtAVerdictGivenBehindItsDialog()
    {
        SharedWorkspace shared;
        shared.user.click("findings");
        shared.user.keys("Ctrl+A Ctrl+1");
        shared.user.type("all fine");
        shared.script.edit(edits::setVerdict(Legality::Illegal, "theirs"), "ports/loop");
        shared.user.keys("Return");
        VERIFY_CONTAINS(shared.user.sees("bulkError"), "ports/loop: The verdict has been changed");
        QCOMPARE(shared.script.list("verdict:legal"), "");
        shared.user.keys("Return");
        QCOMPARE(shared.script.list("verdict:legal"), shared.script.list());
    }
};

QTEST_MAIN(SharedWindowTest)
#include "tst_sharedwindow.moc"
