#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// Indents a program by its nesting if it has no indentation at all, as on a page that was saved as text. This only
/// helps reading, and changes neither the line numbers nor the revision. Fixed-form Fortran is returned unchanged,
/// because its columns have meaning.
QString withIndentation(const QString& text, Syntax syntax);

} // namespace faultline
