#pragma once

#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Shows the program's files, and names those that are only in the bundle.
Value programOf(const Material& material);
/// Shows how the first passing control differs from the program.
Value controlOf(const Material& material);
/// Returns what the failing cell printed, cut to what a reader needs, and how it ended.
FittedOutput observedOf(const Material& material);

} // namespace faultline::tickets
