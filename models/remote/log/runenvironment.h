#pragma once

#include "models/remote/log/judge.h"

namespace faultline {

/// Reads the GPUs, modules, variables and system from the steps that noted them.
RunEnvironment runEnvironmentIn(const RunRecord& record);

} // namespace faultline
