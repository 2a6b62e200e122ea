#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Puts the value of each constant, macro or variable that is set once where it is used. It also folds an assignment
/// into the statement after it.
Changes namedValues(const Subject& subject);

} // namespace faultline::shrinking
