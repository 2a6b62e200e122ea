#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Replaces each expression by a constant, or by a part of itself.
Changes expressions(const Subject& subject);
/// Works out expressions such as `8/2`, which remain after values have replaced names.
Changes constantSums(const Subject& subject);
/// Lowers each large whole number wherever it stands, so that extents, bounds and sections stay in step.
Changes extents(const Subject& subject);

} // namespace faultline::shrinking
