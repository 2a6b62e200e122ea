#pragma once

#include "models/domain/source.h"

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

/// Each line without what `revisionOf` ignores. A line that holds nothing else is empty.
QStringList essenceOfLines(const QString& text, Syntax syntax);

/// The identity of a program. It ignores file names, comments, blank lines and the spacing of free-form code.
QString revisionOf(const QList<SourceFile>& files, Language language);

} // namespace faultline
