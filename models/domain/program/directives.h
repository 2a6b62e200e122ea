#pragma once

#include "models/domain/program/source.h"

namespace faultline {

enum class SpanRole {
    Sentinel,    ///< `!$omp`, `#pragma acc`, and continuation marks.
    Name,        ///< `target teams distribute`.
    Clause,      ///< `map`, `nowait`.
    Argument,    ///< Whatever stands in parentheses, with them.
    Conditional, ///< Fortran code behind `!$`, which is no comment when OpenMP is on.
};

struct Span {
    int start = 0;
    int length = 0;
    SpanRole role = SpanRole::Sentinel;

    bool operator==(const Span&) const = default;
};

/// What one line leaves to the next.
struct ScanState {
    bool continued = false; ///< The directive goes on.
    bool inComment = false; ///< Inside a C block comment.
    int depth = 0;          ///< Open parentheses.
    int name = 0;           ///< 0 before the directive's first word, else which name word came last; see `scanWord`.
};

/// The OpenMP and OpenACC parts of one line, left to right. Comments get no span.
QList<Span> scanDirectives(const QString& line, Syntax syntax, ScanState& state);

/// What a specification's section could be called for the word at this place, the likeliest first: "map clause", then
/// "target teams", "target". Empty outside directives.
QStringList topicsAt(const QString& text, Syntax syntax, int lineNumber, int column);

} // namespace faultline
