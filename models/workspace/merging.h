#pragma once

#include "models/workspace/inputs.h"
#include "models/workspace/intake.h"

namespace faultline {

/// Merges by id. This workspace keeps the facts that it imported itself, and gains runs and history. It takes a
/// decision over if it has none, or the other was made from its own. Otherwise the other's stays beside it as a rival.
void merge(Intake& intake, const OtherWorkspace& other);

} // namespace faultline
