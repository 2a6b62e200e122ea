#pragma once

#include "models/workspace/inputs.h"
#include "models/workspace/intake.h"

namespace faultline {

/// Merges by id. This workspace keeps its own imported facts and gains runs and history. It takes a decision over
/// unless it has decided that field since, in which case the other's stays beside it as a rival.
void merge(Intake& intake, const OtherWorkspace& other);

} // namespace faultline
