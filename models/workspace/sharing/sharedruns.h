#pragma once

#include "models/domain/finding/finding.h"
#include "models/formats/offtarget/manifest.h"

/// A checkout has no result rows for a program that was made or edited in a workspace, so Faultline's own runs of it
/// are shared. Each write-back adds a new file of runs, and so two people's runs never conflict in git.
namespace faultline::sharing {

struct SharedRuns {
    QList<Run> runs;
    QStringList withdrawn; ///< These are the ids of runs that went stale when their machine's set-up changed.

    bool isEmpty() const { return runs.isEmpty() && withdrawn.isEmpty(); }
};

/// Returns what the finding's shared files lack: runs that count for it or its controls, and the withdrawal of shared
/// runs that no longer do.
SharedRuns unsharedRunsOf(const Finding& finding);

/// Returns the path and the content of a file with these runs. It leaves out what describes the machine's set-up.
/// Commands have paths of that machine, so only a team's own folder gets them.
std::pair<QString, QByteArray> runFileOf(const QString& id, const SharedRuns& shared, bool withCommands);

/// Reads all shared runs of a finding. One damaged file is an error, since a cell could turn green without it.
Result<SharedRuns> readSharedRuns(offtarget::Files& files, const QString& id);

} // namespace faultline::sharing
