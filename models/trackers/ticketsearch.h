#pragma once

#include "models/domain/tracking/remoteticket.h"
#include "models/trackers/requester.h"

namespace faultline::trackers {

/// Searches a public tracker for tickets, one page at a time.
class TicketSearch : public QObject
{
    Q_OBJECT

public:
    /// Forgets the last search, and asks for the first page. `query` comes from `searchQueryOf`.
    void start(const PublicTracker& tracker, const QString& query);
    /// Asks for the next page, or again for the one that failed.
    void fetchMore();
    void cancel();

    bool isBusy() const { return m_isBusy; }
    /// Returns the tickets of all pages so far.
    const FoundTickets& found() const { return m_found; }
    /// Returns why the last request failed, or an empty text.
    const QString& error() const { return m_error; }

signals:
    void changed();

private:
    Result<FoundTickets> readPage(const Requester::Outcome& outcome) const;
    void addPage(const FoundTickets& page);

    Requester m_requester;
    PublicTracker m_tracker;
    QString m_query;
    FoundTickets m_found;
    QString m_error;
    int m_pages = 0;
    bool m_isBusy = false;
};

} // namespace faultline::trackers
