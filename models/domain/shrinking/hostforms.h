#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// A way to build a program so that it should give the right answer although the compiler has the bug.
enum class HostForm {
    AsItIs,
    WithoutDirectives,
    WithoutOffload, ///< Each `target` construct becomes one for the host, and keeps its private copies.
};

Outline inHostForm(const Outline& outline, HostForm form);

} // namespace faultline::shrinking
