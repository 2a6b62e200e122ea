#pragma once

#include "models/domain/program/source.h"

namespace faultline {

enum class SpanRole {
    Sentinel,    ///< This is `!$omp`, `#pragma acc` or a continuation mark.
    Name,        ///< This is a word of a directive's name, such as `target teams distribute`.
    Clause,      ///< This is a clause's name, such as `map` or `nowait`.
    Argument,    ///< This is the text in parentheses, including the parentheses.
    Conditional, ///< This is Fortran code after `!$`, which is compiled when OpenMP is on.
};

/// One part of a directive within a line.
struct Span {
    int start = 0;
    int length = 0;
    SpanRole role = SpanRole::Sentinel;

    bool operator==(const Span&) const = default;
};

/// The state that the directive scanner carries from one line to the next.
struct ScanState {
    bool continued = false; ///< The directive continues on the next line.
    bool inComment = false; ///< The scanner is inside a C block comment.
    int depth = 0;          ///< This many parentheses are open.
    int name = 0;           ///< This indexes the last word of the name in `nameWords`. It is 0 before the first word.
};

/// Returns the OpenMP and OpenACC parts of one line, from left to right. Comments get no span.
QList<Span> scanDirectives(const QString& line, Syntax syntax, ScanState& state);

/// Returns the titles that a specification's section on the word at this position could have, most likely first. An
/// example is "map clause", "target teams", "target". The list is empty outside directives.
QStringList topicsAt(const QString& text, Syntax syntax, int lineNumber, int column);

} // namespace faultline
