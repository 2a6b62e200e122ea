#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Stops the build after compiling, or else after linking.
Changes earlierStop(const Subject& subject);
/// Drops each flag and variable. A change's `what` is what it drops.
Changes settings(const Subject& subject);
/// Drops the program's arguments, its launcher and its own run step.
Changes waysToStart(const Subject& subject);

} // namespace faultline::shrinking
