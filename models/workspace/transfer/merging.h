#pragma once

#include "models/workspace/import/importtransaction.h"
#include "models/workspace/import/inputs.h"

namespace faultline {

/// Merges another workspace into this one, matching findings by id. This workspace keeps the records that it imported
/// itself, and gains runs and history. `mergeDecisions` says what becomes of values that differ.
void merge(ImportTransaction& transaction, const OtherWorkspace& other);

} // namespace faultline
