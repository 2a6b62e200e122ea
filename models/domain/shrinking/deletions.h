#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

// Each step lists what comes late in the program first, because what comes earlier seldom needs it.

/// Keeps only the procedure that the compiler has named, and then only the named statement with what defines its
/// variables.
Changes allButNamedLine(const Subject& subject);
/// Deletes each file that is not compiled.
Changes otherFiles(const Subject& subject);
/// Deletes each procedure with its calls.
Changes procedures(const Subject& subject);
/// Deletes each statement that this many others enclose in its procedure.
Changes statements(const Subject& subject, int depth);
/// Deletes each variable with the statements that use it.
Changes variables(const Subject& subject);
/// Deletes each part of a specification that `unusedParts` cannot judge, each attribute, and each item that is printed.
Changes specifications(const Subject& subject);
/// Replaces each block by its body or by one branch, and each `#if` likewise.
Changes blocks(const Subject& subject);

} // namespace faultline::shrinking
