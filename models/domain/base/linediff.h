#pragma once

#include <QStringList>

namespace faultline {

/// A line of each text, by index. -1 where one text has none.
struct LinePair {
    qsizetype left = -1;
    qsizetype right = -1;
    bool same = false;

    bool operator==(const LinePair&) const = default;
};

/// Every line of both texts once, in order. Lines that replace each other are paired.
QList<LinePair> alignLines(const QStringList& left, const QStringList& right);

/// In the form that `git apply` reads. Empty for equal texts.
QString unifiedDiff(const QString& path, const QString& before, const QString& after);

} // namespace faultline
