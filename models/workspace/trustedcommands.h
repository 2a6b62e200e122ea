#pragma once

#include "models/domain/machine/job.h"

/// Records that the user has typed or been shown these commands of a reproducer. A workspace can come from someone
/// else, so the record is kept outside it.
namespace faultline::trustedcommands {

Result<> remember(const QStringList& commands);
/// Fails, and names the finding, if the plan has commands that the user has never typed or been shown.
Result<> check(const JobPlan& plan);

} // namespace faultline::trustedcommands
