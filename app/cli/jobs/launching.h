#pragma once

#include "app/cli/commands.h"
#include "models/domain/machine/job.h"
#include "models/domain/machine/machine.h"

namespace faultline::cli {

using Launch = std::pair<Machine, JobPlan>;

/// Returns --jobs, --yes and --detach.
QList<QCommandLineOption> submittingOptions();
/// Returns the value for `RunOptions::jobs`. For anything but a number or "fit", it is one that planning refuses.
int jobsOf(const QCommandLineParser& options);
QList<Launch> launchesOf(const Machine& machine, const QList<JobPlan>& plans);
/// Shows the plans and asks, unless --yes is given. It then launches them, and follows them unless --detach is given.
Exit launch(const QList<Launch>& launches, const Invocation& call);

} // namespace faultline::cli
