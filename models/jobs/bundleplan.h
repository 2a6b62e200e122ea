#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/machine/machine.h"
#include "models/tickets/bundle/bundle.h"

namespace faultline {

/// Returns the machines that have the bundle's cell. The one on which the ticket's run was made comes first. The error
/// says why there is none.
Result<QList<Machine>> machinesForBundle(const tickets::Bundle& bundle, const QList<Machine>& machines);

/// Plans the job that unpacks the bundle, runs its script in a clean environment and gathers its attachments. Commands
/// that this machine's entry would not give are among the plan's `ownCommands`, which the user must have seen.
Result<JobPlan> planBundleTest(const tickets::Bundle& bundle, const Machine& machine);

} // namespace faultline
