#pragma once

#include "models/remote/script/runlist.h"

namespace faultline {

/// A step that prints this much is stopped, and its run is void: a check cannot judge output that it has not seen.
constexpr qsizetype maxStepOutput = qsizetype(64) * 1024 * 1024;

/// Returns a job with a new id and folder, and no runs yet.
Job newJobOn(const Machine& machine);

/// An estimate takes a batch job to have this many cores, until the machine's options or a run there say otherwise.
constexpr int assumedWorkers = 8;

/// Returns the part of a job's script that is the same in every kind of job. It defines `step` and `run_one`.
QString harnessOf(const Machine& machine, const Job& job);

/// Returns the exact scripts that will run, with their files. Nothing from a page's commands goes into them. The first
/// plan has the warnings.
Result<QList<JobPlan>> planJobs(const Machine& machine, const QList<RerunRequest>& requests,
                                const RunOptions& runOptions = {});
/// Does the same for runs that have been listed. `jobsWanted` is as `RunOptions::jobs`.
Result<QList<JobPlan>> planJobs(const Machine& machine, const RunList& list, int jobsWanted);
/// Does the same with all runs in one job.
Result<JobPlan> planJob(const Machine& machine, const QList<RerunRequest>& requests, RunOptions runOptions = {});

/// Returns one job with all the runs of the list, ordered by their groups. `functions` is bash code that their steps
/// need.
JobPlan planWhole(const Machine& machine, const RunList& list, const QString& functions);

/// Returns the lines that say how many workers a job has, and the code that runs its tasks on them.
QString workersOf(const Machine& machine);

/// Returns a line for each machine, such as "12 runs in 1 job on lab: about 2 min, 8 at a time."
QString outlookOf(const QList<JobPlan>& plans);

} // namespace faultline
