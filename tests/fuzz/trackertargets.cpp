#include "models/domain/tracking/searchwords.h"
#include "models/domain/tracking/stateproposal.h"
#include "models/formats/trackers/bugzilla.h"
#include "models/formats/trackers/github.h"
#include "tests/fuzz/targets.h"

#include <QUrl>

namespace faultline::fuzz {
namespace {

PublicTracker llvmTracker()
{
    return PublicTracker::of(Tracker::Llvm).value_or(PublicTracker());
}

void requireOwnAddress(const PublicTicket& ticket)
{
    const QUrl address(ticket.address(), QUrl::StrictMode);
    require(address.isValid() && address.authority() == (ticket.tracker.isOnGitHub() ? "github.com" : "gcc.gnu.org"),
            "a ticket's address is its tracker's");
    require(PublicTicket::parse(ticket.reference()) == ticket && PublicTicket::parse(ticket.address()) == ticket,
            "a ticket's id and address are read back");
}

void requireSoundAnswer(const RemoteTicket& remote)
{
    requireOwnAddress(remote.id);
    require(filingOf(remote).state != Filing::State::FixShipped, "no answer says that a fix has shipped");
    require(!remote.title.contains('\n') && !remote.remark.contains('\x1b'), "a tracker's text is one plain line");
}

void takeReference(const QByteArray& input)
{
    for (const std::optional<Vendor> vendor : {std::optional<Vendor>(), {Vendor::Gcc}, {Vendor::Amd}}) {
        if (const std::optional<PublicTicket> ticket = PublicTicket::parse(QString::fromUtf8(input), vendor)) {
            requireOwnAddress(*ticket);
        }
    }
}

void takeSearchWords(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    for (const PublicTracker& tracker : {PublicTracker(), llvmTracker()}) {
        const QString words = searchWordsOf(text, tracker);
        require(words.isEmpty() || searchQueryOf(words, tracker), "the words that are proposed can be sent");
    }
    if (Result<QString> query = searchQueryOf(text, llvmTracker())) {
        require(query->remove(QRegularExpression("\"[^\"]*\"")).count(':') == 2, "words add no qualifier");
    }
}

void takeGitHub(const QByteArray& input)
{
    if (const Result<RemoteTicket> remote = github::readIssue(200, input, {llvmTracker(), 1})) {
        requireSoundAnswer(*remote);
    }
    std::ranges::for_each(github::readSearch(200, input, llvmTracker()).value_or(FoundTickets()).tickets,
                          requireSoundAnswer);
}

void takeBugzilla(const QByteArray& input)
{
    std::ranges::for_each(bugzilla::readBugs(200, input).value_or(bugzilla::Bugs()).tickets, requireSoundAnswer);
}

QByteArrayList referenceSeeds()
{
    return {"PR fortran/110270", "https://gcc.gnu.org/bugzilla/show_bug.cgi?id=5#c3",      "llvm#209645",
            "ROCm/TheRock#12",   "https://github.com/llvm/llvm-project/pull/7/files#diff", "#12"};
}

QByteArrayList searchWordSeeds()
{
    return {"a.f90:3:9: internal compiler error: in expand_oacc_for, at omp-expand.cc:1234",
            "flang: /src/a.cpp:12: void f(): Assertion `isa<T>(x) && \"bad\"' failed.",
            "repo:a/b OR \"x\" error: 'y' 0x1f"};
}

QByteArrayList gitHubSeeds()
{
    const QByteArray issue = R"({"state":"closed","state_reason":"completed","title":"T\n","comments":2,
        "html_url":"https://github.com/llvm/llvm-project/issues/5","labels":[{"name":"flang"}],
        "pull_request":{"merged_at":null},"created_at":"2020-01-02T03:04:05Z","updated_at":"2021-01-02T03:04:05Z"})";
    return {issue, R"({"total_count":1,"incomplete_results":false,"items":[)" + issue + "]}"};
}

QByteArrayList bugzillaSeeds()
{
    return {R"({"bugs":[{"id":5,"summary":"T","status":"RESOLVED","resolution":"DUPLICATE","dupe_of":4,
        "target_milestone":"15.2","creation_time":"2020-01-02T03:04:05Z","last_change_time":"2021-01-02T03:04:05Z"}]})",
            R"({"error":true,"code":101,"message":"No"})"};
}

} // namespace

QList<Target> trackerTargets()
{
    return {{"reference", takeReference, referenceSeeds},
            {"searchwords", takeSearchWords, searchWordSeeds},
            {"github", takeGitHub, gitHubSeeds},
            {"bugzilla", takeBugzilla, bugzillaSeeds}};
}

} // namespace faultline::fuzz
