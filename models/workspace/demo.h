#pragma once

#include "models/workspace/workspace.h"

/// Findings that come with the program. `packaging/record-demo` makes them from real runs.
namespace faultline::demo {

/// A workspace of its own, so that the demo never mixes with the user's findings.
QString path();

/// Fills an empty workspace. One that has findings stays as the user left it.
Result<> fill(Workspace& workspace);

} // namespace faultline::demo
