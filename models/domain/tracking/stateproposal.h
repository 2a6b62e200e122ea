#pragma once

#include "models/domain/tracking/remoteticket.h"
#include "models/domain/tracking/ticketrow.h"

namespace faultline {

/// Holds the trackers' answers, each under the `PublicTicket::key` of the ticket that was asked for.
using TrackerAnswers = QHash<QString, Result<RemoteTicket>>;

/// Says what would change if a ticket were brought up to date with its tracker.
struct StateProposal {
    /// These are in the order in which the proposals are listed.
    enum class Outcome {
        Changed,   ///< The ticket's state or its id would change.
        Attention, ///< The ticket is gone, or closed without a reason. The user has to decide what that means.
        Details,   ///< Only the ticket's dates, or the tracker's words for its state, would change.
        Failed,
        Unchanged,
        NotAsked,
    };

    TicketRow row;
    Filing after;
    Outcome outcome = Outcome::NotAsked;
    QString reason; ///< This is what the tracker says, or why it has said nothing.

    bool changesAnything() const { return after != row.filing; }
    /// Returns a text such as "filed → fix merged" or "not asked".
    QString changeInWords() const;
};
EnumNames<StateProposal::Outcome> enumNames(StateProposal::Outcome);

/// Returns the filing as the tracker's answer would leave it. No answer ever makes it "fix shipped", and only a
/// reopened ticket loses that state.
Filing updatedFiling(const Filing& filing, const RemoteTicket& remote);
/// Returns a new filing for a ticket that a search has found.
Filing filingOf(const RemoteTicket& remote);

/// Returns each public ticket once. Those that are still open come first, in case a rate limit stops the rest.
QList<PublicTicket> ticketsToAskFor(const QList<TicketRow>& rows);
/// Returns a proposal for each row, sorted by outcome.
QList<StateProposal> proposalsFor(const QList<TicketRow>& rows, const TrackerAnswers& answers);
QStringList findingsChangedBy(const QList<StateProposal>& proposals);
/// Returns each distinct reason for which a tracker gave no answer.
QStringList failuresAmong(const QList<StateProposal>& proposals);
/// Returns the sentence for a proposal that was accepted, but could not be stored.
QString whySkipped(const StateProposal& proposal);

} // namespace faultline
