#pragma once

#include "models/domain/outline/preprocess.h"

namespace faultline::outline {

struct FortranForm {
    Syntax syntax = Syntax::FreeFortran;
    bool hasLongLines = false; ///< Fixed form goes on past column 72.
    bool hasOpenMp = true;     ///< A line that starts with `!$` is code.
};

/// Joins continuation lines and splits lines at semicolons. Each node is an `Action`, a `Directive` or `Preprocessor`.
Nodes fortranStatements(const QList<SourceLine>& lines, const FortranForm& form);

} // namespace faultline::outline
