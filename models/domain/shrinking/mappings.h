#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Returns true if a change has taken away a mapping, a private copy or a wait that what is left may need. Such a
/// program could give another answer on a device than on the host, without any bug.
bool losesNeededClause(const Outline& before, const Outline& after);

} // namespace faultline::shrinking
