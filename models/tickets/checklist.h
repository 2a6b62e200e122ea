#pragma once

#include "models/tickets/ticket.h"

namespace faultline::tickets {

/// Returns the reasons not to send the ticket yet. Those that forbid it come before what is merely missing.
QList<Shortfall> checklistOf(const Request& request, const Lead& lead, const Template& form, const Values& values,
                             const Composition& ticket);

} // namespace faultline::tickets
