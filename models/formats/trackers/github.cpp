#include "models/formats/trackers/github.h"

#include "models/formats/trackers/answertext.h"

namespace faultline::github {
namespace {

using State = RemoteTicket::State;

std::unexpected<Error> unusableAnswer(int status, const json::Value& answer)
{
    const QString message = answertext::line(answer, "message");
    return fail(message.isEmpty() ? u"GitHub's answer could not be read (HTTP status %1)."_s.arg(status)
                                  : u"GitHub answered with HTTP status %1: %2"_s.arg(status).arg(message));
}

bool hasLabel(const json::Value& issue, QStringView name)
{
    const json::Value& labels = json::at(issue, "labels");
    return labels.is_array() && std::ranges::any_of(labels, [&](const json::Value& label) {
               return json::text(label, "name").compare(name, Qt::CaseInsensitive) == 0;
           });
}

std::pair<State, QString> stateOfIssue(const json::Value& issue)
{
    const QString reason = json::text(issue, "state_reason");
    if (json::text(issue, "state") == u"open") {
        if (reason == u"reopened") {
            return {State::Reopened, u"reopened"_s};
        }
        return hasLabel(issue, u"confirmed") ? std::pair(State::Confirmed, u"open, labelled confirmed"_s)
                                             : std::pair(State::Open, u"open"_s);
    }
    if (const json::Value& pull = json::at(issue, "pull_request"); pull.is_object()) {
        if (!pull.contains("merged_at")) {
            return {State::Closed, u"pull request closed"_s};
        }
        return answertext::time(pull, "merged_at").isValid()
                   ? std::pair(State::Fixed, u"pull request merged"_s)
                   : std::pair(State::Rejected, u"pull request closed without merging"_s);
    }
    // "Completed" is what the Close button says unless one chooses otherwise, so a label that disagrees counts for
    // more.
    if (reason == u"duplicate" || hasLabel(issue, u"duplicate")) {
        return {State::Duplicate, u"closed as a duplicate"_s};
    }
    for (const QString& label : {u"invalid"_s, u"wontfix"_s, u"worksforme"_s}) {
        if (hasLabel(issue, label)) {
            return {State::Rejected, u"closed, labelled "_s + label};
        }
    }
    if (reason == u"not_planned") {
        return {State::Rejected, u"closed as not planned"_s};
    }
    return reason == u"completed" ? std::pair(State::Fixed, u"closed as completed"_s)
                                  : std::pair(State::Closed, u"closed without a reason"_s);
}

bool isIssue(const json::Value& issue)
{
    return QStringList{u"open"_s, u"closed"_s}.contains(json::text(issue, "state"));
}

/// Returns the ticket that an issue's own address names, if that is in a vendor's repository on GitHub.
std::optional<PublicTicket> idOfIssue(const json::Value& issue)
{
    const std::optional<PublicTicket> id = PublicTicket::parse(json::text(issue, "html_url"));
    return id && id->tracker.isOnGitHub() ? id : std::nullopt;
}

RemoteTicket ticketOfIssue(const json::Value& issue, const PublicTicket& id)
{
    const auto [state, remark] = stateOfIssue(issue);
    const bool wasAnswered = answertext::number(issue, "comments") > 0 || state != State::Open;
    return {id,
            state,
            remark,
            answertext::line(issue, "title"),
            answertext::time(issue, "created_at"),
            wasAnswered ? answertext::time(issue, "updated_at") : QDateTime()};
}

} // namespace

Result<RemoteTicket> readIssue(int status, const QByteArray& body, const PublicTicket& asked)
{
    const json::Value answer = answertext::parse(body);
    if (answer.is_object() && (status == 404 || status == 410)) {
        return RemoteTicket{asked, State::Unavailable, status == 404 ? u"not found, or hidden"_s : u"deleted"_s};
    }
    if (status != 200 || !isIssue(answer)) {
        return unusableAnswer(status, answer);
    }
    const std::optional<PublicTicket> id = idOfIssue(answer);
    if (!id && answer.contains("html_url")) {
        return RemoteTicket{asked, State::Unavailable, u"transferred out of the vendors' repositories"_s};
    }
    return ticketOfIssue(answer, id.value_or(asked));
}

Result<FoundTickets> readSearch(int status, const QByteArray& body, const PublicTracker& tracker)
{
    const json::Value answer = answertext::parse(body);
    const json::Value& items = json::at(answer, "items");
    if (status != 200 || !items.is_array()) {
        return unusableAnswer(status, answer);
    }
    FoundTickets found{.total = answertext::number(answer, "total_count"),
                       .isIncomplete = json::at(answer, "incomplete_results") == true};
    for (const json::Value& item : items) {
        if (const auto id = idOfIssue(item); id && id->tracker == tracker && isIssue(item)) {
            found.tickets << ticketOfIssue(item, *id);
        }
    }
    return found;
}

} // namespace faultline::github
