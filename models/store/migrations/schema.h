#pragma once

#include "models/store/sqlite/database.h"
#include "models/store/sqlite/storage.h"

namespace faultline {

/// This is the newest workspace format, which is the number of files in resources/sql.
constexpr int workspaceFormat = 6;

/// Upgrades one format to the next. Its script runs first and then its code, both in the transaction of the whole
/// upgrade.
struct Migration {
    QByteArray script;
    std::function<void(Database&)> code;
};

/// The first migration creates format 1, the second upgrades that to format 2, and so on.
using Migrations = QList<Migration>;
Migrations releasedMigrations();

/// Opens a workspace in the last of these formats. Writes nothing to a file that is not a workspace, or is a newer one.
/// An older one is first saved as `backupPath`. One that is read-only is opened as by `copyOfWorkspaceFile`.
Database openWorkspaceFile(const QString& path, Database::Missing missing,
                           const Migrations& migrations = releasedMigrations());
QString backupPath(const QString& path, qint64 format);

/// Returns a private, read-only copy of the workspace in the latest format. The file is not changed.
Database copyOfWorkspaceFile(const QString& path, const Migrations& migrations = releasedMigrations());

/// Saves a copy of the workspace atomically at `path`, replacing any file there.
void saveWorkspaceCopy(const Database& database, const QString& original, const QString& path);

} // namespace faultline
