#include "models/store/schema.h"

#include <QDir>
#include <QFileInfo>
#include <QResource>
#include <QThread>

namespace faultline {
namespace {

constexpr qint64 applicationId = 0x464C544E; // "FLTN"

/// The file's format, or 0 for a file with nothing in it.
qint64 formatOf(Database& database)
{
    const qint64 id = database.integer("PRAGMA application_id");
    const qint64 format = database.integer("PRAGMA user_version");
    const bool hasTables = database.integer("SELECT count(*) FROM sqlite_schema") > 0;
    if (id == 0 && format == 0 && !hasTables) {
        return 0;
    }
    if (id != applicationId || format < 1) {
        throw StoreError(u"not a Faultline workspace (it is another program's SQLite database)"_s);
    }
    if (format > workspaceFormat) {
        throw StoreError(u"written by a newer version of Faultline (workspace format %1; this version reads up to %2). "
                         "Upgrade Faultline to open it"_s.arg(format)
                             .arg(workspaceFormat));
    }
    return format;
}

void migrate(Database& database)
{
    Transaction transaction(database, Transaction::Access::Write);
    // Asked again under the lock: another process may have got here first.
    for (qint64 format = formatOf(database) + 1; format <= workspaceFormat; ++format) {
        database.executeScript(QResource(u":/sql/%1.sql"_s.arg(format)).uncompressedData());
    }
    database.executeScript("PRAGMA application_id = " + QByteArray::number(applicationId) +
                           "; PRAGMA user_version = " + QByteArray::number(workspaceFormat));
    transaction.commit();
}

/// SQLite does not wait for the lock that this takes, and two processes may create one workspace together.
void useWriteAheadLog(Database& database)
{
    for (int triesLeft = 50;; --triesLeft) {
        try {
            database.execute("PRAGMA journal_mode = WAL");
            return;
        } catch (const StoreError&) {
            if (triesLeft == 0) {
                throw;
            }
            QThread::msleep(20);
        }
    }
}

} // namespace

Database openWorkspaceFile(const QString& path, Database::Missing missing)
{
    const QFileInfo file(path);
    if (file.isDir()) {
        throw StoreError(u"a folder, not a Faultline workspace"_s);
    }
    if (!file.exists() && missing == Database::Missing::Fail) {
        throw StoreError(u"no such workspace. Importing a page or making a finding creates one"_s);
    }
    // SQLite takes a one-byte file for an empty database, and would overwrite it.
    if (file.exists() && file.size() == 1) {
        throw StoreError(u"not a Faultline workspace (it is no SQLite database)"_s);
    }
    if (!file.exists()) {
        QDir().mkpath(file.absolutePath());
    }

    Database database(path, missing);
    qint64 format = 0;
    {
        const Transaction snapshot(database, Transaction::Access::Read);
        format = formatOf(database);
    }
    if (format == 0 && missing == Database::Missing::Fail) {
        throw StoreError(u"empty, not a Faultline workspace"_s);
    }
    // FULL: an acknowledged edit outlives a power cut, and not only a crash.
    database.executeScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF");
    // A case's rows are some 16 KB. The page size holds only for a new file. The log shrinks again after a large
    // import.
    database.executeScript(
        "PRAGMA page_size = 16384; PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216");
    if (format < workspaceFormat) {
        migrate(database);
    }
    useWriteAheadLog(database);
    return database;
}

Database copyOfWorkspaceFile(const QString& path)
{
    Database copy = Database::copyOf(path);
    copy.executeScript("PRAGMA trusted_schema = OFF");
    if (formatOf(copy) == 0) {
        throw StoreError(u"empty, not a Faultline workspace"_s);
    }
    migrate(copy);
    return copy;
}

} // namespace faultline
