#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Removes each procedure, type, declaration, component, `use`, macro and label that nothing needs. Where the program
/// is only built, a procedure that has a body counts as needed, since the bug may be in it.
Changes unusedParts(const Subject& subject);

/// Removes those in one change, with whatever only they have needed.
Changes allUnusedParts(const Subject& subject);
/// Has a change of single nodes do that afterwards.
Change followedBySweep(Change change, const Subject& subject);

} // namespace faultline::shrinking
