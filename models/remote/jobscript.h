#pragma once

#include "models/domain/gaps.h"
#include "models/domain/job.h"
#include "models/domain/machine.h"

namespace faultline {

/// A step that prints this much is stopped, and its run is void: a check cannot judge output that it has not seen.
constexpr qsizetype maxStepOutput = qsizetype(64) * 1024 * 1024;
constexpr int mostRepeats = 1000;

/// What to run in each cell.
struct Course {
    enum class Kind {
        Plain,
        Gate,  ///< The four environments, with the controls.
        Sweep, ///< Each of `settings`.
        Trial, ///< The finding's draft.
    };

    Kind kind = Kind::Plain;
    int repeats = 1;
    QStringList settings; ///< Flags and NAME=value words.

    /// The program that it builds.
    const Reproducer& programOf(const Finding& finding) const;
};

/// The exact script that will run, with the files beside it. Nothing from a page's commands goes into it.
Result<JobPlan> planJob(const Machine& machine, const QList<RerunRequest>& requests, const Course& course = {});

/// What to say when a machine has no place for a finding.
Error cannotBuild(const Machine& machine, const Finding& finding);

} // namespace faultline
