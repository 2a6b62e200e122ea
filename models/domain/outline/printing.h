#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

/// A file's text, indented by its nesting and with long statements continued.
struct Listing {
    QStringList lines;
    QList<int> ids; ///< This has the node that each line belongs to.

    static Listing of(const Nodes& nodes, Syntax syntax);
};

/// Returns the lines of one statement or directive, without its body.
QStringList linesOfStatement(const Code& code, bool isDirective, Syntax syntax, int indent, const QString& label = {});

/// Returns the program that the outline stands for.
Variant variantOf(const Outline& outline);

/// Returns how many lines the files have together.
int lineCountOf(const QList<SourceFile>& files);

} // namespace faultline::outline
