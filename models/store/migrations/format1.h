#pragma once

#include "models/store/archive.h"

namespace faultline {

/// Upgrades the records of workspace format 1 to format 2, so that runs and decisions that were valid stay valid. It
/// renames revisions, and gives each run its void cause and the conditions that it was assumed to have. The caller
/// holds a transaction, and has run resources/sql/2.sql.
void upgradeFromFormat1(Database& database);

/// Does the same for an export.
void upgradeFromFormat1(Archive& archive);

} // namespace faultline
