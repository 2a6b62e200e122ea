#pragma once

#include "models/domain/machine/machine.h"

namespace faultline {

/// Returns a machine named `local`, with a CPU target and the GCC, LLVM and NVHPC compilers on PATH. It runs each
/// compiler, so do not call it on the window's thread.
Machine detectThisComputer();

} // namespace faultline
