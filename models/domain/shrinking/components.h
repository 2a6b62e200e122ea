#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Replaces each variable of a derived type or structure by variables for the components that are used, if it is never
/// used as a whole.
Changes components(const Subject& subject);

} // namespace faultline::shrinking
