#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Gives each Fortran unit `implicit none`, and the declarations that it then needs.
Changes explicitTypes(const Subject& subject);
/// Joins the declarations that start alike.
Changes joinedDeclarations(const Subject& subject);
/// Gives each variable that a step had to call `a2` or `b_a` its own name again, if that is free now.
Changes earlierNames(const Subject& subject, const Names& original);
/// Drops the comments, and replaces each name, string and file name. A change's `what` is the text that it hides.
Changes privateWords(const Subject& subject);
/// Returns the names and strings that are left after that, apart from keywords and the like, and then the settings.
QStringList wordsLeftIn(const Outline& outline);

} // namespace faultline::shrinking
