#pragma once

#include "models/domain/finding.h"
#include "models/domain/job.h"
#include "models/domain/machine.h"

namespace faultline {

/// A step that prints this much is stopped, and its run is void: a check cannot judge output that it has not seen.
constexpr qsizetype maxStepOutput = qsizetype(4) * 1024 * 1024;

struct RerunRequest {
    FindingPtr finding;
    QList<Place> places;
};

enum class Environments {
    Baseline,
    Gate, ///< Also another build directory and a repeat. A direct machine has no other node to offer.
};

/// The exact script that will run, with the files beside it. Nothing from a page's commands goes into it.
Result<JobPlan> planJob(const Machine& machine, const QList<RerunRequest>& requests, Environments environments);

/// What to say when a machine has no place for a finding.
Error cannotBuild(const Machine& machine, const Finding& finding);

} // namespace faultline
