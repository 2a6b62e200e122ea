#pragma once

#include "models/store/sqlite/database.h"

namespace faultline {

/// Each writes the file in one step, and returns a sentence that says what it holds. The caller holds a transaction.

Result<QString> exportWorkspace(Database& database, const QString& path);
/// Only runs of a finding's present program with its source's flags: any other would be judged as if it were one.
Result<QString> exportReruns(Database& database, const QString& path);

} // namespace faultline
