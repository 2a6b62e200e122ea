#pragma once

#include <QStringList>

namespace faultline {

/// One row of a side-by-side diff. It holds the index of a line in each text, or -1 where a text has no line.
struct LinePair {
    qsizetype left = -1;
    qsizetype right = -1;
    bool same = false;

    bool operator==(const LinePair&) const = default;
};

/// Aligns two texts so that every line appears once, in order. Lines that replace each other share a pair.
QList<LinePair> alignLines(const QStringList& left, const QStringList& right);

/// Returns a diff in the form that `git apply` reads, or an empty string if the texts are equal.
QString unifiedDiff(const QString& path, const QString& before, const QString& after);

} // namespace faultline
