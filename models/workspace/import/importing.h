#pragma once

#include "models/workspace/import/importoutcome.h"
#include "models/workspace/import/inputs.h"

namespace faultline {

/// Stores the inputs. The caller holds a transaction, and rolls it back if `progress` was cancelled.
ImportOutcome importInputs(Database& database, const Inputs& inputs, Progress& progress);

} // namespace faultline
