#pragma once

#include "models/domain/tracking/stateproposal.h"

namespace faultline {

/// Returns the output of `faultline tickets --json`. Scripts depend on it, so keys may be added but never renamed.
QString ticketsJson(const QList<TicketRow>& rows, const QDateTime& now);

/// Does the same for the tickets as they were before an update, and gives each the key `update`. `applied` holds the
/// indexes of the proposals that have been stored.
QString proposalsJson(const QList<StateProposal>& proposals, const QSet<qsizetype>& applied, const QDateTime& now);

} // namespace faultline
