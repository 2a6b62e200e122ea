#pragma once

#include "models/domain/tracking/stateproposal.h"
#include "models/workspace/edit/edits.h"

namespace faultline::edits {

/// Adds a ticket, or replaces `before`.
Edit setFiling(const std::optional<Filing>& before, const Filing& filing);
Edit removeFiling(const Filing& filing);
/// Adds a ticket that a search has found, unless the finding has it under any spelling of its id.
Edit addFoundTicket(const Filing& filing);
/// Notes that the user has asked for news of this ticket, which ends its silence.
Edit markFollowedUp(const QString& reference, const QDateTime& time);
/// Stores what the trackers have proposed. Apply it to `findingsChangedBy(proposals)`. It leaves a ticket alone that is
/// no longer as it was when its tracker was asked, and adds that proposal's index to `skipped`.
Edit acceptProposals(const QList<StateProposal>& proposals, const std::shared_ptr<QList<qsizetype>>& skipped);

} // namespace faultline::edits
