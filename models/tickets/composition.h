#pragma once

#include "models/tickets/ticket.h"

namespace faultline::tickets {

/// Writes a ticket. The error either says that there is nothing to report, or starts with "template: ".
Result<Composition> compose(const Request& request);

} // namespace faultline::tickets
