#pragma once

#include "models/domain/program/source.h"

namespace faultline {

/// What one line leaves to the next.
struct CommentState {
    bool inBlock = false; ///< Inside a C block comment.
    QString stringEnd;    ///< What closes the string that the last line left open.
};

/// The line with its comments turned into spaces. Directives of any kind (`!$omp`, `!dir$`, `!$ `) are not comments.
QString blankComments(const QString& line, Syntax syntax, CommentState& state);

/// How many lines at the top of a file are comments or blank. 0 if the file holds nothing else.
int leadingCommentLines(const QString& text, Syntax syntax);

/// Returns each line without its comments and, outside fixed form, with single blanks. Stored revisions rest on it.
QStringList essenceOfLines(const QString& text, Syntax syntax);

} // namespace faultline
