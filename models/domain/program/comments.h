#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// The state that the comment scanner carries from one line to the next.
struct CommentState {
    bool inBlock = false; ///< The scanner is inside a C block comment.
    QString stringEnd;    ///< If a string is still open, this text will close it.
};

/// Returns the line with its comments replaced by spaces. Directives (`!$omp`, `!dir$`, `!$ `) are not comments.
QString blankComments(const QString& line, Syntax syntax, CommentState& state);

/// Returns how many lines at the top of a file are comments or blank, or 0 if the file holds nothing else.
int leadingCommentLines(const QString& text, Syntax syntax);

/// Returns each line without its comments and, except in fixed form, with single blanks. Stored revision hashes depend
/// on this result, so it must not change.
QStringList essenceOfLines(const QString& text, Syntax syntax);

} // namespace faultline
