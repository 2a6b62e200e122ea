#pragma once

#include "models/domain/finding/dependence.h"
#include "models/domain/outline/node.h"

namespace faultline::reduction {

/// A program that differs from another in one thing. Its text differs only in the lines of that change.
struct OneChange {
    Factor factor;
    Variant variant;
    bool changesMeaning = false; ///< It may race, read an undefined value or lack a mapping.
};

/// Returns a change for each clause, construct, allocatable array of a clause, flag and optimisation level. It leaves
/// out flags that this toolchain does not get.
QList<OneChange> oneChangesOf(const Variant& variant, const Toolchain& toolchain = {});

} // namespace faultline::reduction
