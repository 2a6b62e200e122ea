#pragma once

#include "models/domain/compare/suite.h"

#include <QMap>
#include <QStringList>

namespace faultline {

struct ImportOutcome {
    QStringList added;
    QStringList updated;
    QStringList unchanged;
    qsizetype conflicts = 0; ///< This many of the updated findings now conflict with the triager's edits.
    QStringList left;        ///< These findings are no longer in their source.
    /// This says what changed in each updated finding, such as "title" or "Open → Fixed in 21.0.4".
    QMap<QString, QStringList> changes;
    qsizetype looseRows = 0;
    QStringList specifications;
    qsizetype suiteResults = 0;
    qsizetype knownSuiteFiles = 0;
    QList<SuiteFile> unlabelled; ///< The version or target of these files is unknown.
    QStringList warnings;
    QStringList errors; ///< Each is about an input of which nothing was imported.

    /// Returns a sentence such as "2 findings added, 1 unchanged."
    QString summary() const;

    /// Returns true if `lines` says more than the summary, because something changed in a source that was already
    /// known.
    bool isNews() const { return !updated.isEmpty() || !left.isEmpty() || (!added.isEmpty() && !unchanged.isEmpty()); }

    struct Line {
        QString id;
        QString what;
    };
    /// Returns a line for each finding that was added, was updated or has left its source.
    QList<Line> lines() const;
};

} // namespace faultline
