#include "models/domain/tracking/searchwords.h"
#include "models/platform/log.h"
#include "models/trackers/statereader.h"
#include "models/trackers/ticketsearch.h"
#include "tests/trackers/faketrackers.h"

#include <QDirIterator>
#include <QSignalSpy>

using namespace faultline;
using namespace faultline::test;
using namespace faultline::trackers;

namespace {

const QString llvm = "llvm/llvm-project";

/// Asks about these tickets, and returns a text such as "filed → fix merged: closed as completed" for each.
QStringList update(const QStringList& references)
{
    QList<TicketRow> rows;
    for (const QString& reference : references) {
        rows << TicketRow{.filing = Filing::of(reference)};
    }
    StateReader reader;
    QSignalSpy finished(&reader, &StateReader::finished);
    reader.start(ticketsToAskFor(rows));
    if (!finished.wait(settlingMs)) {
        abandon("the update did not finish");
    }
    QStringList texts;
    for (const TicketRow& row : std::as_const(rows)) {
        const StateProposal proposal = proposalsFor({row}, reader.answers()).first();
        texts << proposal.changeInWords() + ": " + proposal.reason;
    }
    return texts;
}

void await(const TicketSearch& search)
{
    QVERIFY(QTest::qWaitFor([&] { return !search.isBusy(); }, settlingMs));
}

} // namespace

/// Tests the client against servers on loopback. No test contacts a real tracker.
class TrackerClientTest : public QObject
{
    Q_OBJECT

private slots:
    void everyStateOfGitHubIsRead()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        int number = 0;
        for (const char* reason : {"", "completed", "not_planned", "duplicate"}) {
            fake.addIssue(llvm, ++number, reason);
        }
        fake.addIssue(llvm, 5, "completed")["pull_request"] = QJsonObject{{"merged_at", "2020-02-02T03:04:05Z"}};
        fake.addIssue(llvm, 6, "completed")["pull_request"] = QJsonObject{{"merged_at", QJsonValue()}};
        fake.addIssue(llvm, 7, "completed")["labels"] = QJsonArray{QJsonObject{{"name", "invalid"}}};
        fake.addIssue(llvm, 8, "completed")["state_reason"] = QJsonValue();
        fake.special["/repos/llvm/llvm-project/issues/9"] = {410, bytesOf({{"message", "This issue was deleted"}})};
        fake.special["/repos/ROCm/ROCm/issues/1"] = {301, {}, {"Location: /repositories/5/issues/44"}};
        fake.special["/repositories/5/issues/44"] = {200, bytesOf(fake.addIssue("ROCm/TheRock", 44, ""))};
        QCOMPARE(update({"llvm#1", "llvm#2", "llvm#3", "llvm#4", "llvm#5", "llvm#6", "llvm#7", "llvm#8", "llvm#9",
                         "llvm#10", "ROCm/ROCm#1", "CAST-1", "llvm/llvm-project#1"}),
                 (QStringList{"only dates and details: open", "filed → fix merged: closed as completed",
                              "filed → rejected: closed as not planned", "filed → duplicate: closed as a duplicate",
                              "filed → fix merged: pull request merged",
                              "filed → rejected: pull request closed without merging",
                              "filed → rejected: closed, labelled invalid",
                              "look at it yourself: closed without a reason", "look at it yourself: deleted",
                              "look at it yourself: not found, or hidden", "moved to ROCm/TheRock#44: open",
                              "not asked: Its tracker is not public.", "only dates and details: open"}));
        QCOMPARE(fake.github.requests.size(), 12);
        const QMap<QByteArray, QByteArray> headers = fake.github.requests.first().headers;
        QCOMPARE(headers["x-github-api-version"], "2022-11-28");
        QVERIFY(headers["user-agent"].startsWith("Faultline"));
        QVERIFY(!headers.contains("authorization"));
    }

    void oneBadBugDoesNotFailTheOthers()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        fake.addBug(1, "NEW");
        fake.addBug(2, "RESOLVED FIXED")["target_milestone"] = "15.2";
        fake.addBug(4, "RESOLVED DUPLICATE")["dupe_of"] = 1;
        fake.addBug(5, "RESOLVED WONTFIX");
        QCOMPARE(update({"PR1", "PR2", "PR4", "PR5"}).size(), 4);
        QCOMPARE(fake.bugzilla.requests.size(), 1);
        QCOMPARE(update({"PR1", "PR2", "PR3", "PR4", "PR5"}),
                 (QStringList{"filed → confirmed: NEW", "filed → fix merged: RESOLVED FIXED, for GCC 15.2",
                              "look at it yourself: not found", "filed → duplicate: RESOLVED DUPLICATE of PR1",
                              "filed → rejected: RESOLVED WONTFIX"}));
    }

    void theTokenGoesOnlyToGitHub()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        WebServer bystander;
        qputenv("GITHUB_TOKEN", "ghp_secret");
        fake.addBug(1, "NEW");
        const QByteArray own = fake.github.address();
        const QByteArrayList elsewhere{bystander.address() + "/x", bystander.address().mid(5) + "/x",
                                       own + '@' + bystander.address().mid(7) + "/x",
                                       "http://user@" + own.mid(7) + "/x"};
        for (int index = 0; index < elsewhere.size(); ++index) {
            fake.special["/repos/llvm/llvm-project/issues/1"] = {302, {}, {"Location: " + elsewhere[index]}};
            VERIFY_CONTAINS(update({"llvm#1", "PR1"}).first(), "not its own");
            QCOMPARE(fake.github.requests.size(), index + 1);
        }
        QVERIFY(update({bystander.address() + "/llvm/llvm-project/issues/1"}).first().startsWith("not asked"));
        QCOMPARE(bystander.requests.size(), 0);
        QCOMPARE(fake.github.requests.first().headers["authorization"], "Bearer ghp_secret");
        QVERIFY(!fake.bugzilla.requests.first().headers.contains("authorization"));

        fake.special["/repos/llvm/llvm-project/issues/1"] = {401, bytesOf({{"message", "Bad credentials"}})};
        VERIFY_CONTAINS(update({"llvm#1"}).first(), "refused the token in GITHUB_TOKEN");
        fake.allowance = 0;
        update({"llvm#1"});
        QVERIFY(!logging::recentLines().join(' ').contains("ghp_secret"));
        for (QDirIterator walk(sandbox.path("."), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
            QVERIFY(!readBytes(walk.next()).contains("ghp_secret"));
        }
        qputenv("GH_TOKEN", "two\r\nlines");
        VERIFY_CONTAINS(update({"llvm#1"}).first(), "Nothing was sent");
    }

    void onlyLoopbackCanReplaceATracker()
    {
        const Sandbox sandbox;
        for (const char* address : {"http://example.org:80", "http://127.0.0.1.example.org:80", "http://localhost:80",
                                    "http://127.0.0.1:80@example.org", "http://127.0.0.1:99999"}) {
            qputenv("FAULTLINE_TEST_GITHUB", address);
            QVERIFY2(!baseAddressOf(Site::GitHub), address);
        }
        const QUrl base("https://gcc.gnu.org/bugzilla");
        QVERIFY(liesUnder(QUrl("https://gcc.gnu.org:443/bugzilla/rest.cgi"), base));
        for (const char* address : {"http://gcc.gnu.org/bugzilla/x", "https://gcc.gnu.org/wiki",
                                    "https://gcc.gnu.org/bugzilla/%2e%2e/x", "https://gcc.gnu.org:444/bugzilla/x"}) {
            QVERIFY2(!liesUnder(QUrl(address), base), address);
        }
    }

    void aRateLimitStopsOnlyItsSiteAndIsRemembered()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        fake.addIssue(llvm, 1, "completed");
        fake.addBug(1, "NEW");
        fake.allowance = 1;
        const QStringList first = update({"llvm#1", "llvm#2", "llvm#3", "PR1"});
        VERIFY_CONTAINS(first[0], "fix merged");
        VERIFY_CONTAINS(first[2], "Try again in 30 minutes");
        VERIFY_CONTAINS(first[3], "confirmed");
        VERIFY_CONTAINS(update({"llvm#1"}).first(), "rate limit");
        QCOMPARE(fake.github.requests.size(), 1);

        fake.allowance = 10; // Searches have an allowance of their own.
        TicketSearch search;
        search.start(must(PublicTracker::of(Tracker::Llvm)), "bug repo:llvm/llvm-project is:issue");
        await(search);
        QCOMPARE(search.found().tickets.size(), 1);
    }

    void retryAfterIsObeyedAndEnds()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        fake.addIssue(llvm, 2, "completed");
        fake.special["/repos/llvm/llvm-project/issues/1"] = {429, {}, {"Retry-After: 1"}};
        VERIFY_CONTAINS(update({"llvm#1", "llvm#2"}).last(), "rate limit");
        QCOMPARE(fake.github.requests.size(), 1);
        QVERIFY(QTest::qWaitFor([] { return update({"llvm#2"}).first().contains("fix merged"); }, settlingMs));
        QCOMPARE(fake.github.requests.size(), 2);

        const QDateTime now = QDateTime::fromString("2020-01-02T03:04:05Z", Qt::ISODate);
        QCOMPARE(now.secsTo(LimitSigns{429, "Thu, 02 Jan 2020 03:14:05 GMT"}.waitUntil(now)), 600);
        QCOMPARE(now.secsTo(LimitSigns{.status = 403, .mentionsLimit = true}.waitUntil(now)), 60);
        QCOMPARE(now.secsTo(LimitSigns{429, "9000000000000000000"}.waitUntil(now)), 24 * 3600);
        QVERIFY(!LimitSigns{403}.waitUntil(now).isValid());
    }

    void badAnswersChangeNothing()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        const QString path = "/repos/llvm/llvm-project/issues/1";
        const QList<std::pair<WebServer::Response, QString>> answers{
            {{200, "<html>Sign in</html>"}, "could not be read"},
            {{404, "<html>Blocked</html>"}, "could not be read"},
            {{200, QByteArray(100000, '[')}, "could not be read"},
            {{500, bytesOf({{"message", "Oops\x1b[2J"}})}, "500: Oops [2J"},
            {{200, bytesOf(fake.addIssue(llvm, 1, "completed")), {}, 1}, "could not be reached"},
            {{200, QByteArray(9 << 20, ' ')}, "larger than 8 MiB"},
            {{302, {}, {"Location: " + path.toUtf8()}}, "too often"}};
        for (const auto& [response, message] : answers) {
            fake.special[path] = response;
            const QString text = update({"llvm#1"}).first();
            QVERIFY2(text.startsWith("state unknown") && text.contains(message), qPrintable(text));
        }
        fake.addBug(1, "NEW");
        fake.github.close();
        const QStringList offline = update({"llvm#1", "llvm#2", "PR1"});
        VERIFY_CONTAINS(offline[1], "offline");
        VERIFY_CONTAINS(offline[2], "confirmed");
    }

    void aSilentServerIsGivenUpOrCancelled()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        fake.special["/repos/llvm/llvm-project/issues/2"] = {0};
        Requester requester(std::chrono::milliseconds(100));
        QString message;
        requester.get({Site::GitHub, "/repos/llvm/llvm-project/issues/2"},
                      [&](const Requester::Outcome& outcome) { message = outcome.error_or({}).message; });
        QTRY_COMPARE_WITH_TIMEOUT(message, "GitHub did not answer within 1 second.", settlingMs);

        StateReader reader;
        const QSignalSpy finished(&reader, &StateReader::finished);
        reader.start({must(PublicTicket::parse("llvm#1")), must(PublicTicket::parse("llvm#2"))});
        QTRY_COMPARE_WITH_TIMEOUT(reader.answers().size(), 1, settlingMs);
        reader.stop();
        QCOMPARE(finished.size(), 1);
        QCOMPARE(reader.answers().size(), 1);
    }

    void searchesComeInPagesFromTheTrackerItself()
    {
        const Sandbox sandbox;
        FakeTrackers fake;
        WebServer bystander;
        fake.linkHeaders = {"Link: <" + bystander.address() + "/search/issues?page=2>; rel=\"next\""};
        for (int number = 1; number <= 25; ++number) {
            fake.addIssue(llvm, number, "", "c++ a&b=#% crash");
            fake.addBug(number, "NEW", "ICE: c++ a&b=#% crash");
        }
        fake.addIssue(llvm, 26, "", "c++ a&b=#% crash")["html_url"] = QString(bystander.address() + "/26");
        for (const Tracker each : {Tracker::Llvm, Tracker::Gcc}) {
            const PublicTracker tracker = must(PublicTracker::of(each));
            TicketSearch search;
            search.start(tracker, must(searchQueryOf("c++ a&b=#%", tracker)));
            await(search);
            QVERIFY2(search.found().hasMore, qPrintable(search.error()));
            search.fetchMore();
            await(search);
            QCOMPARE(search.found().tickets.size(), 25);
            QVERIFY(!search.found().hasMore);
        }
        QCOMPARE(bystander.requests.size(), 0);
    }
};

QTEST_GUILESS_MAIN(TrackerClientTest)
#include "tst_trackerclient.moc"
