#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/offtarget/catalog.h"

namespace faultline::sharing {

/// Describes a new entry of a checkout's index. It claims only what the finding's cells show.
struct IndexEntry {
    QString file; ///< The path is relative to `paths::findings`.
    QStringList toolchains;
    QStringList arches;
    QString outcome;
    QString expected;
};

/// Returns OffTarget's key for the failure in the finding's first failing cell, or an empty string if it has none.
QString outcomeOf(const DerivedFinding& finding);

/// Returns the entry for a finding with one source file, or says why the index cannot list it.
Result<IndexEntry> indexEntryOf(const DerivedFinding& finding, const Catalog& catalog);

/// Returns the index with the entry, and with every other byte unchanged. The entry goes before the first that sorts
/// after it, so that two people's new findings seldom conflict in git.
Result<QByteArray> withIndexEntry(const QByteArray& index, const IndexEntry& entry);

} // namespace faultline::sharing
