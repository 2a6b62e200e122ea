#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/store/sqlite/database.h"

/// These functions say which edits a repository lacks. They read no file. The caller holds a transaction.
namespace faultline::sharing {

/// Returns true if the source has this edited program already, although its file may add comments to it.
bool holdsProgram(const ImportedFinding& imported, const std::optional<Revision>& edited);

/// Returns the decided fields that are shared, and that the source does not hold yet.
QList<Field> waitingFields(const ImportedFinding& imported, const QList<Decision>& decisions);

/// Returns the findings that may have something to write, in order.
QStringList findingsThatMayWait(Database& database);

/// Returns how many edits of each of these findings wait for its repository. Runs that are not shared yet count as one
/// edit, and so do conflict markers that wait to be cleaned away. Without `ids`, it looks at all findings.
QHash<QString, int> countWaiting(Database& database, const std::optional<QStringList>& ids);

} // namespace faultline::sharing
