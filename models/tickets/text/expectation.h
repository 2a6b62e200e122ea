#pragma once

#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Says in words what a correct compiler and program do. A check's pattern never appears: where it is not plain text,
/// what a passing compiler printed stands in for it. The value is empty if nothing says what is right.
Value expectationOf(const Material& material);

} // namespace faultline::tickets
