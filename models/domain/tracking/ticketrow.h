#pragma once

#include "models/domain/finding/followup.h"
#include "models/domain/finding/summary.h"

namespace faultline {

/// One ticket in the list of all tickets, with what that list shows of its finding.
struct TicketRow {
    QString findingId;
    QString findingTitle;
    Status status;
    Filing filing;
    FollowUp followUp;

    bool needsFollowUp() const { return !followUp.flag.isEmpty(); }
    /// Returns the name of the ticket's tracker, or "Other".
    QString trackerLabel() const;
};

/// Returns false if the finding certainly has neither a ticket nor a draft, so that it need not be read.
bool mayHaveTickets(const Summary& summary);
QList<TicketRow> ticketRowsOf(const DerivedFinding& finding, const QDateTime& now);

/// Says which tickets to list.
struct TicketFilter {
    QString words;   ///< Each must occur in the ticket's id, state or flag, or in its finding's id or title.
    QString tracker; ///< This is a `trackerLabel`, or empty for all.
    std::optional<Filing::State> state;
    bool onlyFollowUps = false;

    bool admits(const TicketRow& row) const;
};

enum class TicketColumn { Tracker, Id, State, Age, FollowUp, Finding };

/// Sorts by one column. Ties go by tracker, state and age, with the oldest first. So sorting by `FollowUp` gives the
/// usual order, in which the tickets that need one are on top.
void sortTickets(QList<TicketRow>& rows, TicketColumn column, Qt::SortOrder order = Qt::AscendingOrder);

/// Returns a text such as "today", "12 days" or "3 years". It is empty if `since` is invalid.
QString ageInWords(const QDateTime& since, const QDateTime& now);

} // namespace faultline
