#pragma once

#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Returns the values that describe the compiler and the machine of the lead's run: `environment`, and each of its
/// facts alone.
Values platformValuesOf(const Material& material);

} // namespace faultline::tickets
