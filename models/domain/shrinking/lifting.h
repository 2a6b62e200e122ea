#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Joins the files of each language into one at the top of the folder.
Changes mergedFiles(const Subject& subject);
/// Moves the contents of each Fortran module into its only user. Where the program is only built, it also lifts a
/// procedure out of a module or a procedure that holds nothing else to run.
Changes scopes(const Subject& subject);
/// Drops each argument that its procedure does not use, also from the calls.
Changes arguments(const Subject& subject);

/// Returns a Fortran scope with more statements, each in the part of the scope where it belongs.
Node withSpecifications(Node scope, const Nodes& added);

} // namespace faultline::shrinking
