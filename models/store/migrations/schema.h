#pragma once

#include "models/store/sqlite/database.h"
#include "models/store/sqlite/storage.h"

namespace faultline {

/// The newest workspace format, which is the number of files in resources/sql.
constexpr int workspaceFormat = 2;

/// Leads from one format to the next: first its script, then its code, in the transaction of the whole upgrade.
struct Migration {
    QByteArray script;
    std::function<void(Database&)> code;
};

/// Those that lead to format 1, from there to format 2, and so on.
using Migrations = QList<Migration>;
Migrations releasedMigrations();

/// Opens a workspace in the last of these formats. Writes nothing to a file that is not a workspace, or is a newer one.
/// An older one is first saved as `backupPath`. One that is read-only is opened as by `copyOfWorkspaceFile`.
Database openWorkspaceFile(const QString& path, Database::Missing missing,
                           const Migrations& migrations = releasedMigrations());
QString backupPath(const QString& path, qint64 format);

/// A private copy in the last format, which refuses writes. The file stays as it is.
Database copyOfWorkspaceFile(const QString& path, const Migrations& migrations = releasedMigrations());

/// The file at `path` appears whole or not at all, and replaces any that was there.
void saveWorkspaceCopy(const Database& database, const QString& original, const QString& path);

} // namespace faultline
