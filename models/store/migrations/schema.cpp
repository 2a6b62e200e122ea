#include "models/store/migrations/schema.h"

#include "models/platform/log.h"
#include "models/store/migrations/format1.h"

#include <QDir>
#include <QFileInfo>
#include <QResource>
#include <QScopeGuard>
#include <QThread>

#include <filesystem>

namespace faultline {
namespace {

constexpr qint64 applicationId = 0x464C544E; // These bytes spell "FLTN".

/// Returns the file's format, or 0 for a file with nothing in it.
qint64 formatOf(Database& database, const Migrations& migrations)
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
    if (format > migrations.size()) {
        throw StoreError(u"written by a newer version of Faultline (workspace format %1; this version reads up to %2). "
                         "Upgrade Faultline to open it"_s.arg(format)
                             .arg(migrations.size()));
    }
    return format;
}

/// Upgrades the file to the latest format. `beforeChange` is called under the lock, with the file's old format.
void migrate(Database& database, const Migrations& migrations, const std::function<void(qint64)>& beforeChange)
{
    Transaction transaction(database, Transaction::Access::Write);
    // The format is read again under the lock, because another process may have upgraded the file first.
    const qint64 format = formatOf(database, migrations);
    if (format == migrations.size()) {
        return;
    }
    beforeChange(format);
    for (const Migration& migration : migrations.sliced(format)) {
        database.executeScript(migration.script);
        if (migration.code) {
            migration.code(database);
        }
    }
    database.executeScript("PRAGMA application_id = " + QByteArray::number(applicationId) +
                           "; PRAGMA user_version = " + QByteArray::number(migrations.size()));
    transaction.commit();
    logging::record(logging::Category::Store,
                    format == 0 ? u"Created a workspace."_s
                                : u"Upgraded a workspace from format %1 to %2."_s.arg(format).arg(migrations.size()));
}

/// Sets the journal mode. It retries, because SQLite does not wait for the lock that this takes, and two processes may
/// create the same workspace at once.
void chooseJournal(Database& database, Storage storage)
{
    for (int triesLeft = 50;; --triesLeft) {
        try {
            database.execute(storage == Storage::Local ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = DELETE");
            return;
        } catch (const StoreError&) {
            if (triesLeft == 0) {
                throw;
            }
            QThread::msleep(20);
        }
    }
}

/// Turns off the write-ahead log of a workspace that was created on a local disk and then moved to a shared one.
void leaveWriteAheadLog(const QString& path, const Migrations& migrations)
{
    // In exclusive mode SQLite reads the log without shared memory.
    Database database(path, Database::Missing::Fail);
    database.execute("PRAGMA locking_mode = EXCLUSIVE");
    formatOf(database, migrations);
    chooseJournal(database, Storage::Shared);
}

QString wordsForLog(Storage storage)
{
    if (storage == Storage::Local) {
        return u"on a local disk"_s;
    }
    return storage == Storage::Shared ? u"on a shared file system"_s : u"not writable"_s;
}

void backUp(const QString& path, qint64 format)
{
    try {
        // This opens a second connection, because one that is writing cannot be copied from.
        saveWorkspaceCopy(Database(path, Database::Missing::Fail), path, backupPath(path, format));
    } catch (const StoreError& error) {
        throw StoreError(u"it must be upgraded, and the backup %1 cannot be made first: %2"_s.arg(
            backupPath(path, format), error.cause()));
    }
}

} // namespace

Migrations releasedMigrations()
{
    const auto script = [](int format) { return QResource(u":/sql/%1.sql"_s.arg(format)).uncompressedData(); };
    return {{script(1)}, {script(2), [](Database& database) { upgradeFromFormat1(database); }},
            {script(3)}, {script(4)},
            {script(5)}, {script(6)}};
}

QString backupPath(const QString& path, qint64 format)
{
    return u"%1.format-%2.bak"_s.arg(path, QString::number(format));
}

Database openWorkspaceFile(const QString& path, Database::Missing missing, const Migrations& migrations)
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

    const Storage storage = storageOf(path);
    logging::record(logging::Category::Store,
                    u"Opening the workspace %1 (%2, %3 bytes)."_s.arg(
                        logging::hidden(file.absoluteFilePath()), wordsForLog(storage), QString::number(file.size())));
    if (storage == Storage::ReadOnly) {
        return copyOfWorkspaceFile(path, migrations);
    }
    if (storage == Storage::Shared && Database::usesLog(path)) {
        leaveWriteAheadLog(path, migrations);
    }

    Database database(path, missing);
    qint64 format = 0;
    {
        const Transaction snapshot(database, Transaction::Access::Read);
        format = formatOf(database, migrations);
    }
    if (format == 0 && missing == Database::Missing::Fail) {
        throw StoreError(u"empty, not a Faultline workspace"_s);
    }
    // With EXTRA, an acknowledged edit survives a power cut as well as a crash, under either kind of journal.
    database.executeScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA trusted_schema = OFF");
    // A finding's record takes several kB, and large pages make fewer writes. The page size holds only for a new file.
    // The log shrinks again after a large import.
    database.executeScript(
        "PRAGMA page_size = 16384; PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216");
    // Only a new file gets the write-ahead log. An existing file without it may be on a disk that is local here but
    // exported to other hosts.
    if (format == 0) {
        chooseJournal(database, storage);
    }
    if (format < migrations.size()) {
        migrate(database, migrations, [&](qint64 old) {
            if (old > 0) {
                backUp(path, old);
            }
        });
    }
    return database;
}

Database copyOfWorkspaceFile(const QString& path, const Migrations& migrations)
{
    Database copy = Database::copyOf(path);
    copy.executeScript("PRAGMA trusted_schema = OFF");
    if (formatOf(copy, migrations) == 0) {
        throw StoreError(u"empty, not a Faultline workspace"_s);
    }
    migrate(copy, migrations, [](qint64) {});
    copy.execute("PRAGMA query_only = ON");
    return copy;
}

void saveWorkspaceCopy(const Database& database, const QString& original, const QString& path)
{
    const QString part = path + u".faultline-part"_s;
    const auto clear = [&] {
        for (const QString& ending : {QString(), u"-journal"_s, u"-wal"_s, u"-shm"_s}) {
            QFile::remove(part + ending);
        }
    };
    clear();
    const auto cleared = qScopeGuard(clear);
    {
        Database copy(part, Database::Missing::Create);
        // The copy gets the original's permissions, or is private if the original is gone.
        QFile::setPermissions(part, QFile::permissions(original) | QFile::ReadOwner | QFile::WriteOwner);
        copy.execute("PRAGMA locking_mode = EXCLUSIVE");
        database.copyTo(copy);
        chooseJournal(copy, storageOf(part));
    }
    std::error_code error;
    std::filesystem::rename(QFile(part).filesystemFileName(), QFile(path).filesystemFileName(), error);
    if (error) {
        throw StoreError(qt_error_string(error.value()));
    }
}

} // namespace faultline
