#pragma once

#include "models/domain/machine/job.h"

/// Which reproducers' own commands this user has typed or been shown. A workspace can come from someone else, so the
/// record lies outside it.
namespace faultline::trustedcommands {

Result<> remember(const QStringList& commands);
/// Fails, and names the finding, if the plan has commands that were never seen.
Result<> check(const JobPlan& plan);

} // namespace faultline::trustedcommands
