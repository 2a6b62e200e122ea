#pragma once

#include "models/domain/finding.h"
#include "models/domain/job.h"
#include "models/store/database.h"

/// Imported and measured facts, jobs and the list's cache. The caller holds a transaction.
namespace faultline::records {

/// Replaces all that the source said. Returns the findings that it held before and holds no longer.
QStringList replaceFacts(Database& database, const Origin& origin, const QList<Facts>& facts);

/// The facts of the source that speaks for the finding, with its runs and decisions, not yet derived. Nothing for an
/// unknown id, or for a finding that left its source and was never edited or run.
std::optional<Finding> load(Database& database, const QString& id);

/// Does nothing for a run that is stored already.
void addRun(Database& database, const Run& run);

void addJob(Database& database, const Job& job);
void removeJob(Database& database, const QString& id);
QList<Job> jobs(Database& database);

void setSummary(Database& database, const Finding& finding);
void removeSummary(Database& database, const QString& id);
/// By id. Each word must occur in the finding's search text.
QList<Summary> summaries(Database& database, const QStringList& words);

/// Changes whenever another connection commits.
qint64 outsideVersion(Database& database);

} // namespace faultline::records
