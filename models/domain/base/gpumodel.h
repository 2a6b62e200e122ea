#pragma once

#include "models/domain/base/cellkey.h"

namespace faultline {

/// Returns true if the column names a GPU, such as "MI300A unified", and the node had only GPUs of other kinds. `found`
/// is the text of `RunEnvironment::gpu`. Returns false if either side names no model or architecture.
bool isOtherGpu(const Target& column, const QString& found);

} // namespace faultline
