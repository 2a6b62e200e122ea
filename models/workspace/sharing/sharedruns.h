#pragma once

#include "models/domain/finding/finding.h"
#include "models/formats/offtarget/manifest.h"

/// A checkout has no result rows for a program that was made or edited in a workspace, so Faultline's own runs of it
/// are shared. Each write-back adds a new file of runs, and so two people's runs never conflict in git.
namespace faultline::sharing {

/// Returns the runs that count for the finding or its controls, and that its shared files lack.
QList<Run> unsharedRunsOf(const Finding& finding);

/// Returns the path and the content of a file with these runs. It leaves out what describes the machine's set-up.
/// Commands have paths of that machine, so only a team's own folder gets them.
std::pair<QString, QByteArray> runFileOf(const QString& id, const QList<Run>& runs, bool withCommands);

/// Reads all shared runs of a finding. One damaged file is an error, since a cell could turn green without it.
Result<QList<Run>> readSharedRuns(offtarget::Files& files, const QString& id);

} // namespace faultline::sharing
