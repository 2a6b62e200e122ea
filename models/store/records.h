#pragma once

#include "models/domain/finding/query.h"
#include "models/domain/machine/job.h"
#include "models/domain/offtarget/importedruns.h"
#include "models/store/sqlite/database.h"

/// Whole findings, runs, jobs and saved searches. The caller holds a transaction.
namespace faultline::records {

/// 0 for an unknown id.
qint64 rowOf(Database& database, const QString& id);

/// A finding as it is stored. Unpacking it needs no database, and so can be done on any thread.
struct Stored {
    Finding finding; ///< Without its facts and imported runs.
    QString imported;
    QByteArray catalog;
    QByteArrayList rowTables;
    QMap<QString, QByteArrayList> furtherRowTables; ///< By the name of each further case.

    /// Not yet derived. `detail` is raised where the finding needs more. Further cases get their runs only if
    /// it is `Whole` to begin with, since no summary depends on them.
    Finding unpacked(RunDetail detail) const;
};

/// With the facts of the source that speaks for the finding. Nothing for an unknown id, or for a finding that left its
/// source and was never edited or run.
std::optional<Stored> fetch(Database& database, const QString& id);

/// Faultline's own, oldest first.
QList<Run> runs(Database& database, const QString& finding);
/// Does nothing, and returns false, for a run that is stored already.
bool addRun(Database& database, const Run& run);
QStringList findingsWithRuns(Database& database);

void addJob(Database& database, const Job& job);
void removeJob(Database& database, const QString& id);
QList<Job> jobs(Database& database);

QList<SavedSearch> savedSearches(Database& database);
/// An empty query removes it.
void saveSearch(Database& database, const SavedSearch& search);

/// Changes whenever another connection commits.
qint64 outsideVersion(Database& database);

} // namespace faultline::records
