#include "app/pages.h"
#include "tests/app/shell.h"
#include "tests/app/user.h"
#include "tests/support/checkout.h"
#include "views/commands/menucommands.h"

#include <QDesktopServices>
#include <QJsonArray>
#include <QMenuBar>
#include <QShortcut>

#include <csignal>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on the fixture checkout, showing "sum".
struct Day {
    Shell shell;
    const Sandbox& sandbox = shell.sandbox;
    QString machines = sandbox.write("config/faultline/machines.json", "{\"machines\": []}");
    Checkout checkout{sandbox};
    User user{sandbox.workspace()};

    Day()
    {
        user.drop(checkout.root());
        user.clickRow("findings", 2);
    }
    Store store() const { return Store(sandbox.workspace()); }

    void search(const QString& query)
    {
        user.keys("Ctrl+K");
        user.type(query);
        user.keys("Return");
    }

    QMap<QString, FindingFields> everything() const
    {
        Store opened = store();
        QMap<QString, FindingFields> values;
        for (const QString& id : opened.list().split(' ')) {
            values[id] = opened.finding(id).values;
        }
        return values;
    }

    void closeWhatHasOpened()
    {
        while (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (window != &user.window() && window->isVisible()) {
                window->close();
            }
        }
        user.settle();
    }
};

/// Returns every key of the menus, and of the pages that have been opened, except the one that quits.
QStringList allShortcuts(MainWindow& window)
{
    QStringList keys;
    for (const QAction* action : window.findChildren<QAction*>()) {
        for (const QKeySequence& key : action->shortcuts()) {
            keys << key.toString();
        }
    }
    for (const QShortcut* shortcut : window.findChildren<QShortcut*>()) {
        for (const QKeySequence& key : shortcut->keys()) {
            keys << key.toString();
        }
    }
    keys.removeDuplicates();
    keys.removeIf([](const QString& key) { return key.isEmpty() || key == "Ctrl+Q"; });
    return keys;
}

} // namespace

class DailyWindowTest : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& url) { m_opened = url; }

private slots:
    void initTestCase()
    {
        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        QDesktopServices::setUrlHandler("https", this, "noteOpened");
    }

    void noKeyChangesAFindingThatIsNotOnScreen_data()
    {
        QTest::addColumn<QString>("page");
        for (const char* key : {"F6", "F7", "F8", "Ctrl+,", "Shift+F9", "Shift+F6"}) {
            QTest::newRow(key) << key;
        }
    }

    void noKeyChangesAFindingThatIsNotOnScreen()
    {
        QFETCH(const QString, page);
        Day day;
        User& user = day.user;
        const WindowState& state = user.window().state();
        user.keys("Ctrl+1");
        user.type("fine");
        user.keys("Shift+F6 F6");
        QCOMPARE(user.find<QTabBar>("pages")->count(), 6);
        const QStringList keys = allShortcuts(user.window());
        QVERIFY(keys.size() > 60);

        for (const QString& key : keys) {
            // The cursor is left in the reason, which is where Qt would put it back.
            user.keys("F6");
            user.window().state().current.reveal("sum");
            user.settle();
            user.keys("Ctrl+1 Ctrl+1 " + page);
            const QMap<QString, FindingFields> before = day.everything();
            QStringList onScreen = page == "F6" ? QStringList{"sum"} : QStringList();
            if (page == "Shift+F6" && (key == "M" || key == "N" || key.endsWith('Z'))) {
                onScreen << "ports/loop" << "ports/twin"; // These are the only pair.
            }
            user.keys(key);
            if (page == "F6") {
                onScreen << state.current.selectedId();
            }
            user.type("zq");
            day.closeWhatHasOpened();
            user.window().state().workspace.flushEdits();
            user.settle();
            for (const auto& [id, values] : day.everything().asKeyValueRange()) {
                QVERIFY2(values == before[id] || onScreen.contains(id), qPrintable(key + " changed " + id));
            }
            QCOMPARE(day.everything().keys(), before.keys());
        }
        user.keys("Ctrl+0");
    }

    void noTwoCommandsShareAKey()
    {
        Day day;
        QStringList keys;
        for (const MenuCommand& command : commandsIn(*day.user.window().menuBar())) {
            QVERIFY2(command.keys.isEmpty() || !keys.contains(command.keys), qPrintable(command.name));
            keys << command.keys;
        }
    }

    void aFindingsKeysLeaveTheUserOnTheirPage()
    {
        Day day;
        User& user = day.user;
        user.keys("Ctrl+1");
        user.type("fine");
        user.keys("F7 Ctrl+F Ctrl+2 Ctrl+Z");
        user.type("stray");
        QCOMPARE(user.find<QTabBar>("pages")->currentIndex(), int(Pages::Compare));
        user.keys("F6");
        user.type("zq");
        user.restart();
        QCOMPARE(describeField(Field::Verdict, day.store().finding().values), "Legal: fine");
    }

    void aSignalToEndStoresWhatIsBeingTyped()
    {
        Day day;
        bool hasClosed = false;
        day.user.window().closeOnTermination([&] { hasClosed = true; });
        day.user.keys("Ctrl+Shift+T");
        day.user.type("PR4711");
        QCOMPARE(raise(SIGTERM), 0);
        User::waitFor([&] { return hasClosed; }, "the window to close");
        QCOMPARE(ticketsLine(day.store().finding().values.tickets), "PR4711");
    }

    void whatChangedOvernightIsUnreadUntilSeen()
    {
        Day day;
        User& user = day.user;
        user.clickRow("findings", 0);
        day.checkout.writeRows("more", Checkout::row("sum", "alpha10", 1, "b", "RUN_OK rc=0\nwhat"));
        user.keys("F5");
        QCOMPARE(user.queueCount("Inbox"), "1");
        QCOMPARE(user.sees("news"), "");

        user.chooseQueue("Inbox");
        QCOMPARE(user.sees("findingId"), "sum");
        VERIFY_CONTAINS(user.sees("news"), "Changed by an import of a checkout");
        const QString cell = day.store().finding().news.last().what;
        const auto isMarked = [&] {
            const auto* model = static_cast<MatrixModel*>(user.find<QTableView>("matrix")->model());
            const NewsItem item = day.store().finding().news.last();
            return !model->formerResult(model->indexOf(item.cellKey.value_or(CellKey()))).isEmpty();
        };
        User::waitFor([&] { return user.queueCount("Inbox") == "0"; }, "the finding to be read");
        QVERIFY(isMarked());
        VERIFY_CONTAINS(user.sees("messages"), cell);
        QCOMPARE(user.sees("findingCount"), "1 of 4 findings");
        user.click("newsHistory");
        VERIFY_CONTAINS(user.sees("history"), cell);

        const QJsonArray changes = day.shell({"changes", "--json", "--since", "yesterday"}).json().array();
        QCOMPARE(changes.last()["id"], "sum");
        QCOMPARE(changes.last()["what"], cell);
        QVERIFY(changes.last()["before"] != changes.last()["after"]);
        QCOMPARE(day.shell({"changes", "--since", "2999-01-01"}).out, "");
        QCOMPARE(day.shell({"changes", "--since", "soon"}).exit, 2);

        user.chooseQueue("All findings");
        user.clickRow("findings", 0);
        user.clickRow("findings", 2);
        QVERIFY(!isMarked());
        user.keys("Ctrl+Shift+X");
        QCOMPARE(user.queueCount("Inbox"), "1");
    }

    void oneUndoTakesBackAVerdictAndKeepsTheSearch()
    {
        Day day;
        User& user = day.user;
        day.search("verdict:none");
        user.keys("Ctrl+2");
        user.type("races");
        user.keys("Alt+Down Ctrl+Z");
        QCOMPARE(user.sees("search"), "verdict:none");
        QCOMPARE(user.sees("findingId"), "sum");
        QCOMPARE(day.store().list("is:edited"), "");
    }

    void backAndForwardRetraceFindingsSearchesAndPages()
    {
        Day day;
        User& user = day.user;
        user.chooseQueue("Needs a verdict");
        user.keys("Ctrl+2 Alt+Down");
        QVERIFY(user.sees("findingId") != "sum" || user.rows("findings").isEmpty());
        day.search("twin");
        user.keys("F7");

        user.keys("Alt+Left");
        QCOMPARE(user.sees("findingId"), "ports/twin");
        while (user.sees("findingId") != "sum") {
            user.click("back");
        }
        QCOMPARE(user.sees("search"), "needs:verdict");
        QCOMPARE(user.sees("verdictPill"), "Illegal");
        user.click("back");
        QCOMPARE(user.sees("search"), "");
        user.click("forward");
        QCOMPARE(user.sees("search"), "needs:verdict");
        user.chooseQueue("Starred");
        QVERIFY(!user.find("forward")->isEnabled());
    }

    void theListHighlightsNoOtherFindingThanTheOneOnScreen()
    {
        Day day;
        User& user = day.user;
        day.search("verdict:none");
        user.keys("Ctrl+2");
        user.clickRow("findings", 0);
        const QString other = user.sees("findingId");
        user.click("back");
        QCOMPARE(user.sees("findingId"), "sum");
        QVERIFY(!user.find<QTableView>("findings")->selectionModel()->hasSelection());
        user.clickRow("findings", 0);
        QCOMPARE(user.sees("findingId"), other);
    }

    void aVerdictIsCorrectedAfterItHasLeftTheQueue()
    {
        Day day;
        User& user = day.user;
        day.search("verdict:none");
        user.keys("Home Ctrl+1");
        const QString first = user.sees("findingId");
        user.type("fine");
        user.keys("Alt+Down Ctrl+1");
        QVERIFY(user.sees("findingId") != first);
        user.keys("Alt+Up");
        QCOMPARE(user.sees("findingId"), first);
        user.keys("Ctrl+2");
        user.type("races");
        user.keys("Ctrl+L");
        user.type("OpenMP 5.");
        user.restart();
        QCOMPARE(describeField(Field::Verdict, day.store().finding(first).values), "Illegal: races");
        QCOMPARE(user.sees("citationLine"), "OpenMP 5.");
    }

    void verdictsAreSignedWithTheChosenName()
    {
        Day day;
        const QByteArray given = qgetenv("FAULTLINE_AUTHOR");
        qunsetenv("FAULTLINE_AUTHOR");
        day.user.keys("Alt+F");
        day.user.choose({"Set Your Name…"});
        day.user.type("The, Triager ");
        day.user.keys("Return Ctrl+1");
        QCOMPARE(must(day.store().finding().values.verdict).author, "The, Triager");
        if (!given.isEmpty()) {
            qputenv("FAULTLINE_AUTHOR", given);
        }
    }

    void aNewFindingOffersToJoinTheCheckout()
    {
        Day day;
        QCOMPARE(day.shell.createMasked(), 0);
        User::waitFor([&] { return day.user.rows("findings").size() == 5; }, "the new finding");
        day.search("masked");
        day.user.click("moreActions");
        day.user.choose({"Add to the Checkout or Team Folder…"});
        VERIFY_CONTAINS(day.user.sees("writeBackExplanation"), "This writes 1 finding: masked.");
    }

    void aRestartReturnsToTheWorkspaceSearchAndFinding()
    {
        Day day;
        day.search("language:c");
        day.user.keys("Down");
        const QString id = day.user.sees("findingId");
        day.user.restart();
        QCOMPARE(day.user.sees("search"), "language:c");
        QCOMPARE(day.user.sees("findingId"), id);
        QCOMPARE(day.user.rows("findings").size(), 2);
        QCOMPARE(memory::lastWorkspace(), day.sandbox.workspace());
    }

    void theHeaderSaysHowFarAFindingHasCome()
    {
        Day day;
        User& user = day.user;
        QVERIFY(user.find("confirmedMilestone")->property("reached").toBool());
        QVERIFY(!user.find("ruled-onMilestone")->property("reached").toBool());
        QCOMPARE(user.sees("nextStep"), "Next: Give a Verdict");
        user.click("legal");
        QVERIFY(user.find("ruled-onMilestone")->property("reached").toBool());
        user.keys("Ctrl+Shift+Return");
        QCOMPARE(QApplication::activeModalWidget()->metaObject()->className(), "faultline::Composer");
    }

    void starsTagsAndOwnersAreSetInTheWindow()
    {
        Day day;
        User& user = day.user;
        user.click("star");
        QCOMPARE(user.queueCount("Starred"), "1");
        user.keys("Ctrl+Shift+J");
        user.type("mpi, late");
        user.keys("Ctrl+Shift+Y");
        user.type("me");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("tags"), "owner me · #mpi #late");
        user.keys("Ctrl+S");
        QCOMPARE(day.store().list("tag:late owner:me -is:starred"), "sum");
    }

    void aFindingLeadsToItsFileAndItsPage()
    {
        Day day;
        User& user = day.user;
        user.click("findingId");
        QCOMPARE(QApplication::clipboard()->text(), "sum");
        user.click("moreActions");
        user.choose({"Copy Path"});
        QCOMPARE(QApplication::clipboard()->text(), day.checkout.finding("sum.f90"));
        day.search("twin");
        user.click("moreActions");
        user.choose({"Open on the Website"});
        QCOMPARE(m_opened.toString(), "https://offtarget.sh/issues/ports--twin.html");
        user.keys("Alt+1 Del");
        VERIFY_CONTAINS(user.sees("errors"), "cannot be deleted");
    }

    void whatAnEditorSavesBecomesTheDraft()
    {
        const Shell shell;
        QCOMPARE(shell.createMasked(), 0);
        User user(shell.workspace);
        user.keys("Ctrl+F4");
        QCOMPARE(readBytes(m_opened.toLocalFile()), readBytes(fixturePath("masked.f90")));
        for (const QByteArray text : {"program one\nend\n", "program two\nend\n"}) {
            writeFile(m_opened.toLocalFile(), text);
            User::waitFor(
                [&] {
                    const Variant draft = Store(shell.workspace).finding("masked").values.draft.value_or(Variant());
                    return draft.program.files.value(0).text == text;
                },
                "the draft");
        }
        user.settle();
        user.keys("Alt+1 Del");
        QCOMPARE(Store(shell.workspace).list(), "");
    }

private:
    QUrl m_opened;
};

QTEST_MAIN(DailyWindowTest)
#include "tst_dailywindow.moc"
