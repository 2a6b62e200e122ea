#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Returns true if a change has taken away a directive or clause that what is left may need: one that puts a procedure
/// on the device and, if the program is run, a mapping, a private copy, a wait or the sharing of work. Such a program
/// could fail, or give another answer than without its directives, without any bug.
bool losesNeededClause(const Outline& before, const Outline& after, bool isRun);

} // namespace faultline::shrinking
