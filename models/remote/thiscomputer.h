#pragma once

#include "models/domain/machine/machine.h"

namespace faultline {

/// A machine named `local` with a CPU target and the GCC, LLVM and NVHPC compilers on PATH. Runs each of them: not for
/// the window's thread.
Machine detectThisComputer();

} // namespace faultline
