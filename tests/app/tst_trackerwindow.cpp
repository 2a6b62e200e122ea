#include "models/workspace/edit/filingedits.h"
#include "models/workspace/ticketlisting.h"
#include "tests/app/shell.h"
#include "tests/app/user.h"
#include "tests/trackers/faketrackers.h"
#include "views/common/dialogs.h"
#include "views/tickets/duplicatesearch.h"

#include <QDesktopServices>
#include <QHeaderView>
#include <QSignalSpy>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString llvm = "llvm/llvm-project";
constexpr int idColumn = int(TicketColumn::Id);
constexpr int stateColumn = int(TicketColumn::State);

/// Stores a finding with these tickets, as another process would.
void addFinding(const QString& path, const QString& id, const QList<Filing>& filings)
{
    Workspace workspace = must(Workspace::open(path, Workspace::Missing::Create));
    must(workspace.create({.id = id, .values = {.title = "Title of " + id}, .files = {{"p.f90", "end\n"}}}));
    for (const Filing& filing : filings) {
        must(workspace.edit(id, edits::setFiling({}, filing)));
    }
}

QList<TicketRow> storedTickets(const QString& path)
{
    Workspace workspace = must(Workspace::open(path, Workspace::Missing::Fail));
    return must(readAllTickets(workspace));
}

void updateStates(User& user)
{
    user.click("updateStates");
    User::waitFor([&] { return !user.rows("proposals").isEmpty(); }, "the trackers");
}

/// Runs the built program while this process goes on serving its requests.
Ended runServed(const Shell& shell, const QStringList& arguments)
{
    QProcess process;
    shell.start(process, arguments);
    User::waitFor([&] { return process.state() == QProcess::NotRunning; }, "the command");
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

/// Tests the Tickets page, the search for duplicates and `faultline tickets`, against servers on loopback.
class TrackerWindowTest : public QObject
{
    Q_OBJECT

    QUrl m_opened;

public slots:
    void open(const QUrl& url) { m_opened = url; }

private slots:
    void initTestCase() { QDesktopServices::setUrlHandler("https", this, "open"); }
    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("https"); }

    void thePageListsFiltersAndFollowsUp()
    {
        const Sandbox sandbox;
        const FakeTrackers fake;
        User user(sandbox.workspace());
        user.keys("Shift+F9");
        QVERIFY(user.find("noTickets")->isVisible());

        const QDateTime longAgo = QDateTime::currentDateTime().addDays(-45);
        addFinding(sandbox.workspace(), "a", {Filing::of("PR100"), Filing::of("PR99")});
        addFinding(sandbox.workspace(), "b", {{.reference = "CAST-1", .vendor = Vendor::Hpe, .opened = longAgo}});
        addFinding(sandbox.workspace(), "c",
                   {{{}, Vendor::Llvm, {}, Filing::State::Draft, "AFAR", "<b>Sent", longAgo}});
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("allTickets", idColumn), (QStringList{"", "CAST-1", "PR99", "PR100"}),
                                  settlingMs);
        QCOMPARE(user.sees("ticketCount"), "4 tickets · 2 to follow up");

        user.clickRow("allTickets", 0);
        user.click("discardDraft");
        QCOMPARE(user.rows("allTickets").size(), 3);
        user.keys("Ctrl+Z");
        user.clickRow("allTickets", 0);
        user.click("recordListedTicket");
        user.type("llvm#5");
        QCOMPARE(user.sees("idReading"), "This is number 5 in llvm/llvm-project on GitHub.");
        user.keys("Return");
        QCOMPARE(user.sees("ticketId"), "llvm#5");
        QCOMPARE(user.sees("ticketState"), "Filed");
        QCOMPARE(user.sees("fact Compiler"), "AFAR");
        user.click("showListedSent");
        QCOMPARE(user.sees("sentText"), "<b>Sent");
        user.keys("Escape");
        user.click("visitListedTicket");
        QCOMPARE(m_opened, QUrl("https://github.com/llvm/llvm-project/issues/5"));

        user.keys("Ctrl+F");
        user.type("cast");
        QCOMPARE(user.rows("allTickets", int(TicketColumn::FollowUp)), QStringList{"no answer for 45 days"});
        user.click("copyListedFollowUp");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "any news");
        user.click("markFollowedUp");
        QCOMPARE(user.sees("ticketCount"), "1 of 4 tickets");
        user.keys("Ctrl+F Del");

        auto* header = user.find<QHeaderView>("ticketColumns");
        for (int clicks = 0; clicks < 2; ++clicks) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(idColumn) + 20, 8});
        }
        QCOMPARE(user.rows("allTickets", idColumn), (QStringList{"PR100", "PR99", "llvm#5", "CAST-1"}));
        QCOMPARE(user.sees("ticketId"), "CAST-1");
        user.clickRow("allTickets", 2);
        user.keys("Return");
        QCOMPARE(user.window().state().current.selectedId(), "c");
        user.click("showSent");
        QCOMPARE(user.sees("sentText"), "<b>Sent");
        QCOMPARE(fake.github.requests.size() + fake.bugzilla.requests.size(), 0);
    }

    void tickedProposalsAreOneStepAndSpareNewerEdits()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        fake.addBug(1, "RESOLVED FIXED");
        fake.addBug(2, "RESOLVED INVALID");
        fake.addBug(3, "NEW");
        fake.addIssue(llvm, 4, "completed");
        addFinding(sandbox.workspace(), "a", {Filing::of("PR1"), Filing::of("PR2"), Filing::of("CAST-1")});
        addFinding(sandbox.workspace(), "b", {Filing::of("PR3"), Filing::of("llvm#4")});
        User user(sandbox.workspace());
        user.keys("Shift+F9");
        updateStates(user);
        QCOMPARE(user.rows("proposals", 1), (QStringList{"filed → fix merged", "filed → rejected", "filed → confirmed",
                                                         "filed → fix merged", "not asked"}));
        user.tick("proposals", 1, false);
        must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Fail))
                 .edit("b", edits::setFiling({}, {"PR3", Vendor::Gcc, {}, Filing::State::Duplicate})));
        const QSignalSpy notices(&user.window().state().notifier, &Notifier::notice);
        user.click("accept");
        VERIFY_CONTAINS(notices.value(0).value(0).toString(), "Updated 2 tickets. PR3 of b was left alone");
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("allTickets", stateColumn),
                                  (QStringList{"filed", "fix merged", "duplicate", "fix merged", "filed"}), settlingMs);
        QCOMPARE(storedTickets(sandbox.workspace())[1].filing.opened.toUTC().date(), QDate(2020, 1, 2));
        user.keys("Ctrl+Z");
        QVERIFY(user.find("allTickets")->isVisible());
        QCOMPARE(user.rows("allTickets", stateColumn), (QStringList{"filed", "filed", "duplicate", "filed", "filed"}));

        fake.special["/repos/llvm/llvm-project/issues/4"] = {0};
        user.click("updateStates");
        QTRY_COMPARE_WITH_TIMEOUT(fake.github.requests.size(), 2, settlingMs);
        user.click("stopUpdate");
        VERIFY_CONTAINS(user.sees("updateSummary"), "answered for 3 of 5");
    }

    void aSearchSendsOnlyWhatItShowedAndRecordsAResult()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        for (int number = 10; number < 35; ++number) {
            fake.addIssue(llvm, number, "completed", "<b>Cannot select</b>");
        }
        addFinding(sandbox.workspace(), "a", {Filing::of("https://github.com/llvm/llvm-project/issues/10")});
        User user(sandbox.workspace());
        const DuplicateSearch::Subject subject{Tracker::Amd, "/home/me/a.f90:3: LLVM ERROR: Cannot select: 0x55d0", "a",
                                               "AFAR"};
        dialogs::open(new DuplicateSearch(subject, user.window().state().editor, &user.window()));
        user.settle();
        QCOMPARE(user.sees("searchWords"), "Cannot select");
        user.keys("Shift+Tab Down");
        VERIFY_CONTAINS(user.sees("searchQuery"), "“Cannot select repo:llvm/llvm-project is:issue”");
        QCOMPARE(fake.github.requests.size(), 0);
        user.click("search");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("searchCount"), "20 of 25 tickets", settlingMs);
        QCOMPARE(fake.github.requests.first().item("q"), "Cannot select repo:llvm/llvm-project is:issue");
        user.click("moreResults");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("searchCount"), "25 tickets", settlingMs);
        user.click("recordDuplicate");
        VERIFY_CONTAINS(user.sees("searchError"), "has that ticket already");
        user.clickRow("duplicates", 1);
        user.click("visitDuplicate");
        QCOMPARE(m_opened, QUrl("https://github.com/llvm/llvm-project/issues/11"));
        user.click("recordDuplicate");
        QVERIFY(!QApplication::activeModalWidget());
        const Filing filing = storedTickets(sandbox.workspace()).last().filing;
        QCOMPARE((QStringList{filing.reference, keyOf(filing.state), filing.family}),
                 (QStringList{"llvm#11", "fix-merged", "AFAR"}));
    }

    void theCommandProposesBeforeItApplies()
    {
        const Shell shell;
        FakeTrackers fake;
        fake.addIssue(llvm, 1, "completed");
        addFinding(shell.workspace, "a", {Filing::of("llvm#1"), Filing::of("CAST-1")});
        const auto state = [&] { return shell({"tickets", "--json"}).json()[0]["state"].toString(); };
        VERIFY_CONTAINS(shell({"tickets"}).out, "LLVM  llvm#1  filed");
        QCOMPARE(shell({"tickets", "--yes"}).exit, 2);
        QCOMPARE(fake.github.requests.size(), 0);
        VERIFY_CONTAINS(runServed(shell, {"tickets", "--update"}).out, "filed → fix merged  closed as completed");
        QCOMPARE(state(), "filed");

        fake.allowance = 1;
        const Ended applied = runServed(shell, {"tickets", "--update", "--yes", "--json"});
        QCOMPARE(applied.exit, 0);
        QCOMPARE(applied.json()[0]["update"]["applied"], true);
        QCOMPARE(applied.json()[1]["update"]["outcome"], "not-asked");
        QCOMPARE(state(), "fix-merged");
        const Ended limited = runServed(shell, {"tickets", "--update"});
        QCOMPARE(limited.exit, 1);
        VERIFY_CONTAINS(limited.err, "Try again in");
        QCOMPARE(fake.github.requests.size(), 2);
        QCOMPARE(shell({"undo"}).exit, 0);
        QCOMPARE(state(), "filed");
    }
};

QTEST_MAIN(TrackerWindowTest)
#include "tst_trackerwindow.moc"
