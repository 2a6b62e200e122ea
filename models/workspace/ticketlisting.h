#pragma once

#include "models/domain/tracking/ticketrow.h"
#include "models/workspace/workspace.h"

namespace faultline {

/// Returns the tickets and drafts of these findings. It passes over a finding that no longer exists.
Result<QList<TicketRow>> readTickets(Workspace& workspace, const QStringList& ids);
/// Returns all tickets and drafts, with those that need a follow-up first.
Result<QList<TicketRow>> readAllTickets(Workspace& workspace);

} // namespace faultline
