#pragma once

#include "models/store/sqlite/database.h"

namespace faultline {

/// Each of these functions writes its file atomically, and returns a sentence that says what the file holds. The caller
/// holds a transaction.

Result<QString> exportWorkspace(Database& database, const QString& path);
/// Exports only the runs of a finding's present program with its source's flags, because any other run would be judged
/// as if it were one of those.
Result<QString> exportReruns(Database& database, const QString& path);

} // namespace faultline
