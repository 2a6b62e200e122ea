#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Stops the build after compiling, or else after linking.
Changes earlierStop(const Subject& subject);
/// Drops each flag and variable, and the program's arguments, launcher and run step. A change's `what` is what it
/// drops.
Changes settings(const Subject& subject);

} // namespace faultline::shrinking
