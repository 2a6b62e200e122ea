#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Gives each Fortran unit `implicit none`, and the declarations that it then needs.
Changes explicitTypes(const Subject& subject);
/// Joins the declarations that start alike.
Changes joinedDeclarations(const Subject& subject);
/// Drops the comments, and replaces each name, string and file name. A change's `what` is the text that it hides.
Changes privateWords(const Subject& subject);

} // namespace faultline::shrinking
