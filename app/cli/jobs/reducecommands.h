#pragma once

#include "app/cli/commands.h"
#include "models/domain/machine/job.h"

namespace faultline::cli {

QList<Command> reduceCommands();

/// For `faultline jobs`: resumes these reductions with --wait, and otherwise says how to.
Exit attendToReductions(const QList<Job>& reductions, const Invocation& call);

} // namespace faultline::cli
