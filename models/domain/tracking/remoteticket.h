#pragma once

#include "models/domain/tracking/publicticket.h"

namespace faultline {

/// Holds what a public tracker says about one of its tickets.
struct RemoteTicket {
    enum class State {
        Open,
        Confirmed,
        Reopened,
        Fixed, ///< The ticket is closed as fixed. That does not say that any release has the fix.
        Rejected,
        Duplicate,
        Closed,      ///< The ticket is closed for a reason that says nothing about the bug.
        Unavailable, ///< The ticket is deleted, hidden or has never existed.
    };

    PublicTicket id; ///< This differs from the id that was asked for if the ticket has been transferred.
    State state = State::Open;
    QString remark; ///< This is the state in the tracker's terms, such as "closed as not planned".
    QString title;
    QDateTime created;
    QDateTime active; ///< This is invalid if nobody has answered.
};

/// One page of the tickets that a search has found.
struct FoundTickets {
    QList<RemoteTicket> tickets;
    std::optional<qint64> total; ///< Bugzilla does not say how many there are.
    bool hasMore = false;
    bool isIncomplete = false; ///< The tracker gave up before it had looked at every ticket.
};

} // namespace faultline
