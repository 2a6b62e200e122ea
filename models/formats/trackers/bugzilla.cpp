#include "models/formats/trackers/bugzilla.h"

#include "models/formats/trackers/answertext.h"

namespace faultline::bugzilla {
namespace {

constexpr int invalidAlias = 100;
constexpr int invalidId = 101;
constexpr int accessDenied = 102;
/// A reporter adds attachments and keywords in the first hour, and those are no answer.
constexpr qint64 secondsOfFiling = 3600;

RemoteTicket::State stateOfBug(const QString& status, const QString& resolution)
{
    using enum RemoteTicket::State;
    static const QHash<QString, RemoteTicket::State> resolutions{{u"FIXED"_s, Fixed},
                                                                 {u"DUPLICATE"_s, Duplicate},
                                                                 {u"INVALID"_s, Rejected},
                                                                 {u"WONTFIX"_s, Rejected},
                                                                 {u"WORKSFORME"_s, Rejected}};
    static const QHash<QString, RemoteTicket::State> statuses{{u"NEW"_s, Confirmed},     {u"ASSIGNED"_s, Confirmed},
                                                              {u"REOPENED"_s, Reopened}, {u"RESOLVED"_s, Closed},
                                                              {u"VERIFIED"_s, Closed},   {u"CLOSED"_s, Closed}};
    return resolution.isEmpty() ? statuses.value(status, Open) : resolutions.value(resolution, Closed);
}

RemoteTicket ticketOfBug(const json::Value& bug)
{
    const QString status = answertext::line(bug, "status");
    const QString resolution = answertext::line(bug, "resolution");
    RemoteTicket ticket{{PublicTracker(), answertext::number(bug, "id")},
                        stateOfBug(status, resolution),
                        (status + u' ' + resolution).trimmed(),
                        answertext::line(bug, "summary"),
                        answertext::time(bug, "creation_time")};
    if (const int original = answertext::number(bug, "dupe_of"); original > 0) {
        ticket.remark += u" of "_s + PublicTicket{PublicTracker(), original}.reference();
    }
    const QString milestone = answertext::line(bug, "target_milestone");
    if (ticket.state == RemoteTicket::State::Fixed && !milestone.isEmpty() && milestone != u"---") {
        ticket.remark += u", for GCC "_s + milestone;
    }
    if (const QDateTime changed = answertext::time(bug, "last_change_time");
        ticket.created.secsTo(changed) > secondsOfFiling) {
        ticket.active = changed;
    }
    return ticket;
}

} // namespace

Result<Bugs> readBugs(int status, const QByteArray& body)
{
    const json::Value answer = answertext::parse(body);
    if (json::at(answer, "error") == true) {
        const int code = answertext::number(answer, "code");
        if (code == invalidAlias || code == invalidId || code == accessDenied) {
            return Bugs{.badId = code == accessDenied ? u"hidden"_s : u"not found"_s};
        }
        return fail(u"GCC Bugzilla answered with an error: "_s + answertext::line(answer, "message"));
    }
    const json::Value& list = json::at(answer, "bugs");
    if (status != 200 || !list.is_array()) {
        return fail(u"GCC Bugzilla's answer could not be read (HTTP status %1)."_s.arg(status));
    }
    Bugs bugs;
    for (const json::Value& bug : list) {
        if (const RemoteTicket ticket = ticketOfBug(bug); ticket.id.number > 0 && !ticket.remark.isEmpty()) {
            bugs.tickets << ticket;
        }
    }
    return bugs;
}

} // namespace faultline::bugzilla
