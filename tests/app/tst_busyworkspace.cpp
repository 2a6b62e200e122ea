#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <QAbstractItemView>
#include <QSemaphore>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Shows the first finding of the fixture checkout, and keeps the workspace busy until `release`, as a large import or
/// a script would.
struct BusyDesktop {
    Sandbox sandbox;
    QString machines = sandbox.write("config/faultline/machines.json", "{\"machines\": []}");
    Checkout checkout{sandbox};
    QSemaphore busy;
    User user{sandbox.workspace()};
    QStringList ids;

    BusyDesktop()
    {
        user.drop(checkout.root());
        user.clickRow("findings", 0);
        ids = user.window().state().list.listedIds();
        user.window().state().thread.work([this] { return busy.tryAcquire(1, patienceMs); }, &user.window(),
                                          [](bool) {});
    }

    /// Presses keys without waiting for the workspace.
    void press(const QString& combinations)
    {
        for (const QString& combination : combinations.split(' ')) {
            const QKeyCombination key = QKeySequence(combination)[0];
            QTest::keyClick(user.window().windowHandle(), key.key(), key.keyboardModifiers());
        }
    }

    void clickRow(int row)
    {
        auto* list = user.find<QAbstractItemView>("findings");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(row, 0)).center());
    }

    /// Runs SQL on the workspace, as another program would.
    void execute(const QByteArray& sql) const
    {
        Database(sandbox.workspace(), Database::Missing::Fail).executeScript(sql);
    }

    /// Makes the next edit fail as a lock that lasts too long would, and lets those after it succeed.
    void failOneEdit(const std::function<void()>& edit)
    {
        const auto queue = [this](const QByteArray& sql) {
            user.window().state().thread.work(
                [this, sql] {
                    execute(sql);
                    return true;
                },
                &user.window(), [](bool) {});
        };
        user.window().state().thread.work([this] { return busy.tryAcquire(1, patienceMs); }, &user.window(),
                                          [](bool) {});
        queue("CREATE TRIGGER full BEFORE INSERT ON step BEGIN SELECT RAISE(ABORT, 'no room'); END");
        edit();
        queue("DROP TRIGGER full");
    }

    /// Lets the workspace answer, and returns `verdicts`.
    QStringList release()
    {
        busy.release();
        user.settle();
        user.window().state().workspace.flushEdits();
        user.settle();
        return verdicts();
    }

    /// Returns each listed finding's stored verdict and reason.
    QStringList verdicts()
    {
        Store store(sandbox.workspace());
        QStringList verdicts;
        for (const QString& id : std::as_const(ids)) {
            const std::optional<Verdict> verdict = must(store.workspace.finding(id))->values.verdict;
            verdicts << (verdict ? labelOf(verdict->value) + ": " + verdict->why : QString());
        }
        return verdicts;
    }
};

} // namespace

/// Tests that no verdict or reason goes to the wrong finding while the window waits for the workspace.
class BusyWorkspaceTest : public QObject
{
    Q_OBJECT

private slots:
    void aReasonFollowsItsVerdictToTheFindingMovedTo()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+1");
        desktop.user.type("first");
        desktop.press("Alt+Down Alt+Down Ctrl+2");
        desktop.user.type("third");
        QCOMPARE(desktop.release(), QStringList({"Legal: first", "", "Illegal: third", ""}));
        QCOMPARE(desktop.user.sees("notices") + desktop.user.sees("errors"), "");
    }

    void aReasonTypedInTheListDoesNotMoveTheSelection()
    {
        BusyDesktop desktop;
        desktop.press("Down Ctrl+2");
        desktop.user.type("a reduction");
        QCOMPARE(desktop.release(), QStringList({"", "Illegal: a reduction", "", ""}));
    }

    void undoTakesBackAHeldVerdictAndNotTheOneBefore()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+1 Alt+Down Ctrl+2 Ctrl+Z");
        QCOMPARE(desktop.release(), QStringList({"Legal: ", "", "", ""}));
    }

    void undoIsNotLeftToTheOldFindingsField()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+1");
        desktop.user.type("first");
        desktop.press("Alt+Down Ctrl+2 Ctrl+Z");
        QCOMPARE(desktop.release(), QStringList({"Legal: first", "", "", ""}));
    }

    void undoIsDroppedWithTheVerdictThatItWasMeantFor()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+1 Alt+Down Ctrl+2");
        desktop.clickRow(2);
        desktop.press("Ctrl+Z");
        QCOMPARE(desktop.release(), QStringList({"Legal: ", "", "", ""}));
        VERIFY_CONTAINS(desktop.user.sees("notices"), desktop.ids[1] + " were dropped");
        VERIFY_CONTAINS(desktop.user.sees("notices"), "This was not done: Verdict: Illegal.");
        VERIFY_CONTAINS(desktop.user.sees("notices"), "This was not done: Undo.");
    }

    void aReasonWaitsUntilItsFailedVerdictIsChosenAgain()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+2");
        desktop.user.type("old");
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+1"); });
        desktop.press("End");
        desktop.user.type(" new");
        QCOMPARE(desktop.release(), QStringList({"Illegal: old", "", "", ""}));
        VERIFY_CONTAINS(desktop.user.sees("errors"), "Your verdict for " + desktop.ids[0] + " was not stored");
        desktop.user.keys("Ctrl+1");
        QCOMPARE(desktop.release(), QStringList({"Legal: old new", "", "", ""}));
    }

    void escapeGivesUpAFailedVerdictWithItsReason()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+2");
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+1"); });
        desktop.user.type("for legal");
        desktop.release();
        desktop.user.keys("Escape");
        desktop.user.find("verdictWhy")->setFocus();
        desktop.user.type("for illegal");
        QCOMPARE(desktop.release(), QStringList({"Illegal: for illegal", "", "", ""}));
    }

    void aRefusedReasonDoesNotReplaceThatOfALaterBulkVerdict()
    {
        BusyDesktop desktop;
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+1"); });
        desktop.user.type("for legal");
        desktop.release();
        desktop.user.window().state().editor.edit(desktop.ids.first(2), edits::setVerdict(Legality::Illegal, "both"),
                                                  &desktop.user.window(), [](const Result<>&) {});
        QCOMPARE(desktop.release(), QStringList({"Illegal: both", "Illegal: both", "", ""}));
    }

    void aFailedVerdictDoesNotFollowToAnotherWorkspace()
    {
        BusyDesktop desktop;
        User& user = desktop.user;
        const QString& id = desktop.ids[0];
        Store other(desktop.sandbox.path("other.faultline"));
        other.import(desktop.checkout.root());
        other.edit(edits::setVerdict(Legality::Illegal), id);
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+1"); });
        desktop.release();
        user.window().state().workspace.open(other.workspace.path(), Workspace::Missing::Fail, {.id = id});
        user.settle();
        user.find("verdictWhy")->setFocus();
        user.type("there");
        desktop.release();
        QCOMPARE(must(other.finding(id).values.verdict).why, "there");
    }

    void quittingStopsAtTheReasonOfAVerdictThatFailedEarlier()
    {
        BusyDesktop desktop;
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+1"); });
        desktop.user.type("first");
        desktop.press("Alt+Down Ctrl+2");
        QCOMPARE(desktop.release(), QStringList({"", "Illegal: ", "", ""}));
        desktop.user.keys("Ctrl+Q");
        QVERIFY(desktop.user.window().isVisible());
        VERIFY_CONTAINS(desktop.user.sees("errors"), "Your reason for " + desktop.ids[0] + " was not stored");
    }

    void undoOfAFailedVerdictLeavesTheOneBefore_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::newRow("sent at once") << "Ctrl+Z";
        QTest::newRow("held") << "Alt+Down Ctrl+M Ctrl+Z";
    }

    void undoOfAFailedVerdictLeavesTheOneBefore()
    {
        QFETCH(QString, keys);
        BusyDesktop desktop;
        desktop.press("Ctrl+1 Alt+Down");
        desktop.release();
        desktop.failOneEdit([&] { desktop.press("Ctrl+2"); });
        desktop.press(keys);
        QCOMPARE(desktop.release(), QStringList({"Legal: ", "", "", ""}));
    }

    void eachFindingsDroppedTextIsQuotedApart()
    {
        BusyDesktop desktop;
        desktop.press("Alt+Down Ctrl+2");
        desktop.user.type("second");
        desktop.clickRow(2);
        desktop.press("Ctrl+1");
        desktop.user.type("third");
        desktop.clickRow(3);
        QCOMPARE(desktop.release(), QStringList({"", "", "", ""}));
        VERIFY_CONTAINS(desktop.user.sees("notices"), "“second”");
        VERIFY_CONTAINS(desktop.user.sees("notices"), "“third”");
    }

    void heldTextGoesToItsFieldAfterTheFocusHasMoved_data()
    {
        QTest::addColumn<bool>("byMouse");
        QTest::newRow("a click") << true;
        QTest::newRow("a key") << false;
    }

    void heldTextGoesToItsFieldAfterTheFocusHasMoved()
    {
        QFETCH(bool, byMouse);
        BusyDesktop desktop;
        User& user = desktop.user;
        desktop.press("Ctrl+M Alt+Down");
        user.type("a note");
        if (byMouse) {
            QTest::mouseClick(user.find("search"), Qt::LeftButton);
        } else {
            desktop.press("Ctrl+K");
        }
        desktop.release();
        QCOMPARE(user.sees("notes"), "a note");
        QCOMPARE(user.sees("search"), "");
        QCOMPARE(user.window().focusWidget(), user.find("search"));
    }

    void aSearchIsNotTakenForMoreOfAHeldReason()
    {
        BusyDesktop desktop;
        desktop.press("Ctrl+K Alt+Down Ctrl+2");
        desktop.user.type("second");
        desktop.press("Ctrl+K");
        desktop.user.type(desktop.ids[1]);
        QCOMPARE(desktop.release(), QStringList({"", "Illegal: second", "", ""}));
        QCOMPARE(desktop.user.sees("search"), desktop.ids[1]);
    }

    void spacePressesAVerdictButton()
    {
        BusyDesktop desktop;
        desktop.user.find("illegal")->setFocus();
        desktop.press("Alt+Down Space");
        QCOMPARE(desktop.release(), QStringList({"", "Illegal: ", "", ""}));
    }

    void keysForADialogThatHadNotOpenedAreDropped()
    {
        BusyDesktop desktop;
        desktop.press("Shift+Down Ctrl+2");
        desktop.user.type("both");
        QCOMPARE(desktop.release(), QStringList({"", "", "", ""}));
        desktop.user.keys("Escape");
        VERIFY_CONTAINS(desktop.user.sees("notices"), "“both”");
    }

    void quittingWaitsForHeldKeys()
    {
        BusyDesktop desktop;
        desktop.press("Alt+Down Ctrl+2");
        desktop.user.type("second");
        QVERIFY(!desktop.user.window().close());
        desktop.busy.release();
        QTRY_VERIFY_WITH_TIMEOUT(!desktop.user.window().isVisible(), patienceMs);
        QCOMPARE(desktop.verdicts(), QStringList({"", "Illegal: second", "", ""}));
    }

    void quittingStopsAtDroppedKeys()
    {
        BusyDesktop desktop;
        desktop.press("Alt+Down Ctrl+2");
        desktop.user.type("second");
        desktop.clickRow(2);
        QVERIFY(!desktop.user.window().close());
        desktop.release();
        QVERIFY(desktop.user.window().isVisible());
        VERIFY_CONTAINS(desktop.user.sees("notices"), "“second”");
    }

    void theOldFindingTakesNoClickAndTheWindowSaysWhy()
    {
        BusyDesktop desktop;
        User& user = desktop.user;
        desktop.press("Ctrl+1");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("waiting").contains("not stored yet"), patienceMs);
        desktop.press("Alt+Down");
        VERIFY_CONTAINS(user.sees("waiting"), desktop.ids[1] + " cannot be shown yet");
        QTest::mouseClick(user.find("illegal"), Qt::LeftButton);
        QCOMPARE(desktop.release(), QStringList({"Legal: ", "", "", ""}));
        QCOMPARE(user.sees("waiting"), "");
    }

    void aHeldMoveIsDroppedWithItsTextOnceTheListHasGrown()
    {
        BusyDesktop desktop;
        User& user = desktop.user;
        const ImportedFinding added = must(readNewFinding({.id = "new",
                                                           .paths = {desktop.sandbox.write("new.f90", "end\n")},
                                                           .check = {.expect = "ok", .symptoms = {"wrong"}}},
                                                          {}));
        user.window().state().thread.write([added](Workspace& workspace) { return workspace.create(added); },
                                           &user.window(), [](const Result<>&) {});
        desktop.press("Alt+Down Ctrl+2");
        user.type("second");
        desktop.press("Alt+Down Ctrl+1");
        user.type("never seen");
        QCOMPARE(desktop.release(), QStringList({"", "Illegal: second", "", ""}));
        QCOMPARE_GT(user.window().state().list.all().size(), desktop.ids.size());
        VERIFY_CONTAINS(user.sees("notices"), "“never seen”");
    }
};

QTEST_MAIN(BusyWorkspaceTest)
#include "tst_busyworkspace.moc"
