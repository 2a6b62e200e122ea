#pragma once

#include "models/store/export/archive.h"

namespace faultline {

/// Brings the records of workspace format 1 up to format 2, so that what counted or held then still does. It renames
/// revisions, and gives each run its void cause and the conditions that it was taken to have. The caller holds a
/// transaction, and has run resources/sql/2.sql.
void upgradeFromFormat1(Database& database);

/// Does the same for an export.
void upgradeFromFormat1(Archive& archive);

} // namespace faultline
