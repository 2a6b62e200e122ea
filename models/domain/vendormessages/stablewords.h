#pragma once

#include <QStringList>

namespace faultline::vendors {

/// Returns the parts of a line that stay the same when a failure recurs in another file, folder or run. It drops paths,
/// line numbers, sizes, addresses, quotation marks and generated names. For example, "a.c:3:7: error: 'x' has 8 bytes"
/// gives "error", "x", "has" and "bytes".
QStringList stableWords(const QString& line);

/// Returns a regular expression that finds the stable words of a line again, in their order. It is meant to be read and
/// edited, so it escapes only what it must. `maxWords` keeps it to the start of the line.
QString stablePattern(const QString& line, qsizetype maxWords = 100);

/// Escapes only what a regular expression would misread.
QString escapedForPattern(QString text);

} // namespace faultline::vendors
