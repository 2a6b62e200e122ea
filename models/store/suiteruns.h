#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/suites/testjudge.h"
#include "models/store/sqlite/database.h"

/// Stores the results of the suites that Faultline runs itself. The caller holds a transaction.
namespace faultline::suiteruns {

/// Adds each run's results to the `SuiteFile` of its launch and cell. A run that has been added before adds nothing.
void add(Database& database, const SuiteLaunch& launch, const QString& machine, const QList<TestFindings>& runs);

/// Returns the toolchains of the suites' jobs that are open or were cut off.
QList<Toolchain> unfinishedToolchains(Database& database);

} // namespace faultline::suiteruns
