#include "models/trackers/ticketsearch.h"

#include "models/formats/trackers/bugzilla.h"
#include "models/formats/trackers/github.h"

namespace faultline::trackers {
namespace {

constexpr qint64 pageSize = 20;
constexpr int mostPages = 25;

/// Builds the request for the page that follows `pages` others. The address that GitHub's Link header gives for the
/// next page is never used, so no answer can choose where a request goes.
Requester::Request pageRequest(const PublicTracker& tracker, const QString& query, int pages)
{
    const QString encoded = QString::fromLatin1(QUrl::toPercentEncoding(query));
    const QString size = QString::number(pageSize);
    if (tracker.isOnGitHub()) {
        return {Site::GitHub,
                u"/search/issues?q=%1&per_page=%2&page=%3"_s.arg(encoded, size, QString::number(pages + 1)),
                RateLimit::Allowance::Searches};
    }
    return {Site::Bugzilla,
            u"/rest.cgi/bug?product=gcc&summary=%1&limit=%2&offset=%3&order=%4&include_fields=%5"_s.arg(
                encoded, size, QString::number(pages * pageSize), u"bug_id%20DESC"_s, bugzilla::wantedFields),
            RateLimit::Allowance::Searches};
}

} // namespace

void TicketSearch::start(const PublicTracker& tracker, const QString& query)
{
    m_tracker = tracker;
    m_query = query;
    m_found = {};
    m_pages = 0;
    fetchMore();
}

void TicketSearch::fetchMore()
{
    m_isBusy = true;
    m_error.clear();
    m_requester.get(pageRequest(m_tracker, m_query, m_pages), [this](const Requester::Outcome& outcome) {
        m_isBusy = false;
        if (const Result<FoundTickets> page = readPage(outcome)) {
            addPage(*page);
        } else {
            m_error = page.error().message;
        }
        emit changed();
    });
    emit changed();
}

void TicketSearch::cancel()
{
    m_requester.cancel();
    if (std::exchange(m_isBusy, false)) {
        m_error = u"The search was stopped."_s;
        emit changed();
    }
}

Result<FoundTickets> TicketSearch::readPage(const Requester::Outcome& outcome) const
{
    if (!outcome) {
        return fail(outcome.error().message);
    }
    if (m_tracker.isOnGitHub()) {
        return github::readSearch(outcome->status, outcome->body, m_tracker);
    }
    return bugzilla::readBugs(outcome->status, outcome->body).transform([](const bugzilla::Bugs& bugs) {
        return FoundTickets{bugs.tickets};
    });
}

void TicketSearch::addPage(const FoundTickets& page)
{
    ++m_pages;
    // A ticket that is filed between two requests shifts the pages, so they can overlap.
    for (const RemoteTicket& ticket : page.tickets.mid(0, pageSize)) {
        if (!std::ranges::contains(m_found.tickets, ticket.id, &RemoteTicket::id)) {
            m_found.tickets << ticket;
        }
    }
    const bool trackerHasMore = page.total ? m_pages * pageSize < *page.total : page.tickets.size() >= pageSize;
    m_found.total = page.total;
    m_found.hasMore = trackerHasMore && m_pages < mostPages;
    m_found.isIncomplete = m_found.isIncomplete || page.isIncomplete;
}

} // namespace faultline::trackers
