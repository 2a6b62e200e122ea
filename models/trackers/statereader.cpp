#include "models/trackers/statereader.h"

#include "models/formats/trackers/bugzilla.h"
#include "models/formats/trackers/github.h"

namespace faultline::trackers {
namespace {

constexpr qsizetype bugsPerRequest = 50;
constexpr int mostFailuresInARow = 5;

Site siteOfBatch(const QList<PublicTicket>& batch)
{
    return batch.first().tracker.isOnGitHub() ? Site::GitHub : Site::Bugzilla;
}

QString pathOfBatch(const QList<PublicTicket>& batch)
{
    QStringList numbers;
    for (const PublicTicket& ticket : batch) {
        numbers << QString::number(ticket.number);
    }
    return siteOfBatch(batch) == Site::GitHub
               ? u"/repos/%1/issues/%2"_s.arg(batch.first().tracker.repository(), numbers.first())
               : u"/rest.cgi/bug?id=%1&include_fields=%2"_s.arg(numbers.join(u','), bugzilla::wantedFields);
}

} // namespace

void StateReader::start(const QList<PublicTicket>& tickets)
{
    m_requester.cancel();
    m_waiting.clear();
    m_answers.clear();
    m_failuresInARow.clear();
    Batch bugs;
    for (const PublicTicket& ticket : tickets) {
        if (ticket.tracker.isOnGitHub()) {
            m_waiting << Batch{ticket};
        } else {
            bugs << ticket;
        }
    }
    for (qsizetype first = 0; first < bugs.size(); first += bugsPerRequest) {
        m_waiting.prepend(bugs.mid(first, bugsPerRequest));
    }
    m_isRunning = true;
    QTimer::singleShot(0, this, &StateReader::askNext);
}

void StateReader::stop()
{
    m_requester.cancel();
    m_waiting.clear();
    if (std::exchange(m_isRunning, false)) {
        emit finished();
    }
}

void StateReader::askNext()
{
    if (m_waiting.isEmpty()) {
        stop();
        return;
    }
    const Batch batch = m_waiting.takeFirst();
    m_requester.get({siteOfBatch(batch), pathOfBatch(batch)}, [this, batch](const Requester::Outcome& outcome) {
        take(batch, outcome);
        emit progressed();
        askNext();
    });
}

void StateReader::take(const Batch& batch, const Requester::Outcome& outcome)
{
    const Site site = siteOfBatch(batch);
    const Result<> taken = !outcome               ? fail(outcome.error().message)
                           : site == Site::GitHub ? takeIssue(batch.first(), *outcome)
                                                  : takeBugs(batch, *outcome);
    if (taken) {
        m_failuresInARow[site] = 0;
        return;
    }
    failBatch(batch, taken.error().message);
    if (++m_failuresInARow[site] >= mostFailuresInARow || (!outcome && outcome.error().concernsSite)) {
        const QString why = !outcome && outcome.error().concernsSite
                                ? taken.error().message
                                : u"%1 was not asked, because it had failed too often."_s.arg(labelOf(site));
        for (const Batch& other : std::as_const(m_waiting)) {
            if (siteOfBatch(other) == site) {
                failBatch(other, why);
            }
        }
        m_waiting.removeIf([site](const Batch& other) { return siteOfBatch(other) == site; });
    }
}

Result<> StateReader::takeIssue(const PublicTicket& ticket, const Requester::Answer& answer)
{
    return github::readIssue(answer.status, answer.body, ticket).transform([&](const RemoteTicket& remote) {
        m_answers.insert(ticket.key(), remote);
    });
}

Result<> StateReader::takeBugs(const Batch& batch, const Requester::Answer& answer)
{
    const Result<bugzilla::Bugs> bugs = bugzilla::readBugs(answer.status, answer.body);
    if (!bugs) {
        return fail(bugs);
    }
    // One bad id fails the whole request, so the halves are asked for until that id stands alone.
    if (!bugs->badId.isEmpty() && batch.size() > 1) {
        m_waiting.prepend(batch.sliced(batch.size() / 2));
        m_waiting.prepend(batch.first(batch.size() / 2));
        return {};
    }
    for (const PublicTicket& ticket : batch) {
        const RemoteTicket missing{ticket, RemoteTicket::State::Unavailable,
                                   bugs->badId.isEmpty() ? u"not found, or hidden"_s : bugs->badId};
        const auto found = std::ranges::find(bugs->tickets, ticket, &RemoteTicket::id);
        m_answers.insert(ticket.key(), found == bugs->tickets.end() ? missing : *found);
    }
    return {};
}

void StateReader::failBatch(const Batch& batch, const QString& message)
{
    for (const PublicTicket& ticket : batch) {
        m_answers.insert(ticket.key(), fail(message));
    }
}

} // namespace faultline::trackers
