#pragma once

#include "models/domain/compare/suite.h"

#include <QMap>
#include <QStringList>

namespace faultline {

struct ImportOutcome {
    QStringList added;
    QStringList updated;
    QStringList unchanged;
    QStringList left;                   ///< No longer in their source.
    QMap<QString, QStringList> changes; ///< Of the updated: "title", "Open → Fixed in 21.0.4".
    qsizetype looseRows = 0;
    QStringList specifications;
    qsizetype suiteResults = 0;
    qsizetype knownSuiteFiles = 0;
    QList<SuiteFile> unlabelled; ///< Their version or target is unknown.
    QStringList warnings;
    QStringList errors; ///< Each is about an input of which nothing was imported.

    /// "2 findings added, 1 unchanged."
    QString summary() const;

    /// Whether `lines` say more than the summary: something changed in a source that was known.
    bool isNews() const { return !updated.isEmpty() || !left.isEmpty() || (!added.isEmpty() && !unchanged.isEmpty()); }

    struct Line {
        QString id;
        QString what;
    };
    /// One for each finding that was added, was updated or has left.
    QList<Line> lines() const;
};

} // namespace faultline
