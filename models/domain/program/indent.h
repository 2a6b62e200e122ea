#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// Indents a program by its nesting if it has no indentation at all, as on a page saved as text. It is for reading, and
/// changes neither the lines nor the revision. Fixed form, where columns have meaning, is returned as it is.
QString withIndentation(const QString& text, Syntax syntax);

} // namespace faultline
