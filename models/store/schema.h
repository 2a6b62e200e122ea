#pragma once

#include "models/store/database.h"

namespace faultline {

/// The newest workspace format, which is the number of files in resources/sql.
constexpr int workspaceFormat = 1;

/// Opens a workspace in the current format. Writes nothing to a file that is not a workspace, or is a newer one.
Database openWorkspaceFile(const QString& path, Database::Missing missing);

/// Another workspace's content in the current format. Its file stays as it is.
Database copyOfWorkspaceFile(const QString& path);

} // namespace faultline
