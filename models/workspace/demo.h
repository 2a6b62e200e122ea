#pragma once

#include "models/workspace/workspace.h"

/// The demo is a set of findings that ship with Faultline. `packaging/record-demo` makes them from real runs.
namespace faultline::demo {

/// Returns the path of the demo's own workspace, which keeps it apart from the user's findings.
QString path();

/// Fills an empty workspace. One that has findings stays as the user left it.
Result<> fill(Workspace& workspace);

/// Writes a small project whose `make` fails with GCC, and returns its folder. Files that are there already stay.
Result<QString> writeProject();

} // namespace faultline::demo
