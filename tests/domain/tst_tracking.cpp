#include "models/domain/finding/derive.h"
#include "models/domain/tracking/searchwords.h"
#include "models/domain/tracking/stateproposal.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QString referenceOf(const std::optional<PublicTicket>& ticket)
{
    return ticket ? ticket->reference() : QString();
}

/// Returns a finding with a result for each cell. A label that starts with "+" passes, and any other fails.
DerivedFinding findingWith(const QStringList& cells)
{
    StoredFinding finding;
    finding.imported = {.id = "it", .values = {.check = {"out:PASS", {"out:FAIL"}}}, .files = {{"p.f90", "end\n"}}};
    finding.sourceRevision = finding.imported.program().revision();
    for (QString cell : cells) {
        const bool passes = cell.startsWith('+');
        Run run = runOf(cell.remove('+'), passes ? "RUN_OK rc=0\nPASS\n" : "RUN_OK rc=0\nFAIL\n");
        run.revision = finding.sourceRevision;
        run.file = "rows.jsonl";
        run.fromCheckout = true;
        finding.runs << run;
    }
    return derive(finding, {});
}

} // namespace

/// Tests the rules about tickets at trackers, which need no network.
class TrackingTest : public QObject
{
    Q_OBJECT

private slots:
    void referencesAreReadAsPeopleWriteThem()
    {
        const QList<std::pair<QString, QString>> forms{
            {"PR110270", "PR110270"},
            {" pr 110270 ", "PR110270"},
            {"PR fortran/110270", "PR110270"},
            {"PR c++/7", "PR7"},
            {"gcc.gnu.org/PR7", "PR7"},
            {"show_bug.cgi?id=7", "PR7"},
            {"https://gcc.gnu.org/bugzilla/show_bug.cgi?id=7#c3", "PR7"},
            {"llvm#209645", "llvm#209645"},
            {"LLVM/llvm-project#7", "llvm#7"},
            {"ROCm#3385", "ROCm/llvm-project#3385"},
            {"rocm/TheRock#7", "ROCm/TheRock#7"},
            {"https://github.com/ROCm/aomp/issues/115#issuecomment-1", "ROCm/aomp#115"},
            {"https://github.com/llvm/llvm-project/pull/7/files", "llvm#7"}};
        for (const auto& [text, reference] : forms) {
            const Filing filing = Filing::of(text.trimmed());
            QCOMPARE(referenceOf(PublicTicket::of(filing)), reference);
            QCOMPARE(filing.vendor, must(PublicTicket::parse(text)).tracker.vendor());
        }
        QCOMPARE(referenceOf(PublicTicket::parse("#7", Vendor::Llvm)), "llvm#7");
        QCOMPARE(referenceOf(PublicTicket::parse("7", Vendor::Gcc)), "PR7");
        QCOMPARE(referenceOf(PublicTicket::of({"ROCm#7", Vendor::Amd, "https://github.com/ROCm/ROCm/issues/7"})),
                 "ROCm/ROCm#7");
        QCOMPARE(Filing::of("CMPLRLLVM-12345").vendor, Vendor::Intel);
        QCOMPARE(Filing::of("TheRock#5").vendor, Vendor::Amd);
    }

    void nothingElseNamesAPublicTicket()
    {
        for (const char* text :
             {"7", "PR0", "PR99999999999", "OLCFHELP-26859", "TPR #30461", "ID pending", "someone/private#7",
              "llvm/..#7", "llvm/a?b#7", "llvm/%2e%2e#7", "https://github.com.example.org/llvm/llvm-project/issues/7",
              "https://github.com@example.org/llvm/llvm-project/issues/7",
              "https://user@github.com/llvm/llvm-project/issues/7",
              "https://github.com:8443/llvm/llvm-project/issues/7",
              "https://example.org/github.com/llvm/llvm-project/issues/7", "https://gcc.gnu.org.example.org/PR7",
              "https://bugs.example.org/show_bug.cgi?id=7", "PR7\nHost: example.org"}) {
            QVERIFY2(!PublicTicket::parse(text), text);
        }
        QVERIFY(!PublicTicket::parse("3390723", Vendor::Nvidia));
        QVERIFY(!PublicTicket::parse("PR7", Vendor::Llvm));
        QCOMPARE(addressOf({"PR7", Vendor::Gcc, "https://example.org/"}),
                 "https://gcc.gnu.org/bugzilla/show_bug.cgi?id=7");
        QCOMPARE(addressOf({"CAST-1", Vendor::Hpe, "file:///etc/passwd"}), "");
    }

    void searchWordsAreTheCompilersOwn_data()
    {
        QTest::addColumn<QString>("bugzilla");
        QTest::addColumn<QString>("github");
        QTest::newRow("/home/me/secret.f90:9:3: internal compiler error: in expand_oacc_for, at omp-expand.cc:1234")
            << "in expand_oacc_for" << "in expand_oacc_for";
        QTest::newRow("secret.f90:4:1: error: ‘secret’ not specified in enclosing ‘parallel’")
            << "not specified in enclosing" << "not specified in enclosing";
        QTest::newRow("libgomp: Trying to map into device [0x7ffc10..0x7ffc20) object when it is mapped")
            << "libgomp: Trying to map into device" << "libgomp Trying to map into device object when it is mapped";
        QTest::newRow("flang: /secret/Casting.h:566: void f(): Assertion `isa<To>(Val) && \"bad cast\"' failed.")
            << "Assertion isa<To>(Val) &&" << "Assertion isa To Val bad cast";
        QTest::newRow("undefined reference to `__secret_MOD_step'")
            << "undefined reference to" << "undefined reference to";
        QTest::newRow("secret=2 check=fail") << "" << "";
    }

    void searchWordsAreTheCompilersOwn()
    {
        const QString line = QTest::currentDataTag();
        QTEST(searchWordsOf(line, {}), "bugzilla");
        QTEST(searchWordsOf(line, must(PublicTracker::of(Tracker::Llvm))), "github");
    }

    void wordsStayWords()
    {
        const PublicTracker llvm = must(PublicTracker::of(Tracker::Llvm));
        QCOMPARE(must(searchQueryOf("crash repo:a/b OR -x \"is:pr", llvm)),
                 R"(crash "repo:a/b" "OR" "-x" "is:pr" repo:llvm/llvm-project is:issue)");
        VERIFY_CONTAINS(errorOf(searchQueryOf(QString(230, 'a'), llvm)), "too long");
        QVERIFY(!searchQueryOf(" \" ", llvm));
        QCOMPARE(searchWordsOfConstructs({"target teams", "map", "declare mapper"}, llvm), "declare mapper");
        QCOMPARE(searchWordsOf("error: expected ']' before ':' token", PublicTracker()), "");
        QCOMPARE(searchWordsOfConstructs({"map", "target update"}, PublicTracker()), "target update");
        QCOMPARE(trackersToSearch(Tracker::Amd).size(), 3);
        QCOMPARE(trackersToSearch(Tracker::Hpe).first(), llvm);
    }

    void closedNeverMeansShipped()
    {
        using enum Filing::State;
        using Remote = RemoteTicket::State;
        const auto after = [](Filing::State state, Remote remote) {
            return updatedFiling({"PR7", Vendor::Gcc, {}, state}, {{{}, 7}, remote, "said"}).state;
        };
        for (const Remote remote : {Remote::Open, Remote::Confirmed, Remote::Fixed, Remote::Rejected, Remote::Duplicate,
                                    Remote::Closed, Remote::Unavailable}) {
            QCOMPARE(after(FixShipped, remote), FixShipped);
            for (const Filing::State state : {Filed, Confirmed, FixMerged, Rejected, Duplicate}) {
                QVERIFY(after(state, remote) != FixShipped);
            }
        }
        QCOMPARE(after(Filed, Remote::Fixed), FixMerged);
        QCOMPARE(after(FixShipped, Remote::Reopened), Filed);
        QCOMPARE(after(FixMerged, Remote::Confirmed), FixMerged);
        QCOMPARE(after(Confirmed, Remote::Open), Confirmed);
        QCOMPARE(after(Rejected, Remote::Open), Filed);
        QCOMPARE(after(Filed, Remote::Closed), Filed);
        const Filing mergedAgain{.reference = "PR7", .state = FixMerged, .remark = "REOPENED"};
        QCOMPARE(updatedFiling(mergedAgain, {{{}, 7}, Remote::Reopened, "REOPENED"}).state, FixMerged);
    }

    void aTicketAtLlvmMayBeAboutAnotherCompiler()
    {
        Filing filing{"llvm#7", Vendor::Llvm, {}, Filing::State::FixShipped, "AFAR"};
        const DerivedFinding open = findingWith({"AFAR 23.1, CPU", "+LLVM 22, CPU", "GCC 15, CPU"});
        QCOMPARE(followUpOf(filing, open).flag, "fixed in LLVM, AFAR still fails");
        VERIFY_CONTAINS(followUpOf(filing, open).comment, "Which release of AFAR");
        QCOMPARE(followUpOf(filing, findingWith({"AFAR 23.1, CPU", "LLVM 22, CPU"})).flag, "said fixed, still fails");

        filing = Filing::of("llvm#7");
        const FollowUp fixed = followUpOf(filing, findingWith({"AFAR 23.1, CPU", "+AFAR 23.2, CPU"}));
        QVERIFY(!fixed.flag.isEmpty());
        QVERIFY(!fixed.comment.contains("can be closed"));
        QCOMPARE(followUpOf(filing, findingWith({"GCC 14, CPU", "+GCC 15, CPU"})).flag, "");
    }

    void draftsAndSilenceNeedAFollowUp()
    {
        const DerivedFinding finding = findingWith({"GCC 15, CPU"});
        const QDateTime now = QDateTime::currentDateTime();
        QCOMPARE(followUpOf({.state = Filing::State::Draft}, finding).flag, "no id recorded");
        Filing filing = Filing::of("PR7");
        QCOMPARE(followUpOf(filing, finding, now).flag, "");
        filing.opened = now.addDays(-29);
        QCOMPARE(followUpOf(filing, finding, now).flag, "");
        filing.opened = now.addDays(-200);
        QCOMPARE(followUpOf(filing, finding, now).flag, "no answer for 200 days");
        VERIFY_CONTAINS(followUpOf(filing, finding, now).comment, "GCC 15 on CPU");
        QCOMPARE(followUpOf(filing, finding).flag, "");
        filing.active = now.addDays(-89);
        QCOMPARE(followUpOf(filing, finding, now).flag, "");
        filing.active = now.addDays(-90);
        QCOMPARE(followUpOf(filing, finding, now).flag, "no news for 90 days");
    }
};

QTEST_APPLESS_MAIN(TrackingTest)
#include "tst_tracking.moc"
