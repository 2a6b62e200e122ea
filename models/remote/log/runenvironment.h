#pragma once

#include "models/remote/log/judge.h"

namespace faultline {

/// Reads the GPUs, modules and variables from the steps that noted them.
Surroundings surroundingsIn(const RunRecord& record);

} // namespace faultline
