#include "models/store/sqlite/database.h"
#include "models/platform/log.h"
#include "models/store/sqlite/filelocks.h"

#include <QDateTime>
#include <QFileInfo>
#include <QUrl>

#include <sqlite3.h>

namespace faultline {
namespace {

constexpr int busyMilliseconds = 15000;
constexpr int slowMilliseconds = 500;
constexpr int primaryCodeMask = 0xFF;
constexpr qint64 smallestLogIndex = 32768;

[[noreturn]] void throwDiskError(int error)
{
    if (error == ENOSPC || error == EDQUOT) {
        throw DiskFull();
    }
    if (error == ENOLCK || error == ENOSYS) {
        throw StoreError(
            u"its file system has no working locks, so the workspace would not be safe there. Move it to a local disk"_s);
    }
    throw StoreError(u"cannot be read or written: "_s + qt_error_string(error == 0 ? EIO : error));
}

void check(sqlite3* database, int code)
{
    const int primary = code & primaryCodeMask;
    if (primary == SQLITE_OK || primary == SQLITE_ROW || primary == SQLITE_DONE) {
        return;
    }
    logging::record(logging::Category::Store,
                    u"SQLite failed with code %1: %2."_s.arg(sqlite3_extended_errcode(database))
                        .arg(QLatin1StringView(sqlite3_errstr(code))));
    switch (primary) {
    case SQLITE_NOTADB: throw StoreError(u"not a Faultline workspace (it is no SQLite database)"_s);
    case SQLITE_CORRUPT: throw StoreError(u"the workspace is truncated or damaged; restore it from a copy"_s);
    case SQLITE_BUSY: throw StoreError(u"another program keeps the workspace locked; try again"_s);
    case SQLITE_READONLY: throw StoreError(u"the workspace or its folder is read-only"_s);
    case SQLITE_FULL: throw DiskFull();
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: throwDiskError(sqlite3_system_errno(database));
    default: throw StoreError(QString::fromUtf8(sqlite3_errmsg(database)));
    }
}

/// An absolute path keeps SQLite from reading a name such as ":memory:" or "file:x" as anything but a file.
QByteArray nameOf(const QString& path)
{
    return QFileInfo(path).absoluteFilePath().toUtf8();
}

bool isElsewhere(sqlite3* database)
{
    int moved = 0;
    return sqlite3_file_control(database, "main", SQLITE_FCNTL_HAS_MOVED, &moved) == SQLITE_OK && moved != 0;
}

/// Closes the connection. If the file was renamed, it checkpoints first, because SQLite would leave the write-ahead log
/// with the latest edits behind under the old name.
int closeConnection(sqlite3* database)
{
    if (isElsewhere(database)) {
        sqlite3_wal_checkpoint_v2(database, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    }
    return sqlite3_close_v2(database);
}

void logIfSlow(QStringView what, qint64 milliseconds)
{
    if (milliseconds >= slowMilliseconds) {
        logging::record(logging::Category::Store, u"%1 took %2 ms."_s.arg(what).arg(milliseconds));
    }
}

} // namespace

QString sqliteVersion()
{
    return QString::fromLatin1(sqlite3_libversion());
}

Statement::Statement(sqlite3* database, const char* sql, Handle& home)
    : m_database(database), m_statement(std::move(home)), m_home(&home)
{
    if (!m_statement) {
        check(database, sqlite3_prepare_v2(database, sql, -1, std::out_ptr(m_statement), nullptr));
    }
}

Statement::~Statement()
{
    if (m_statement) {
        sqlite3_reset(m_statement.get());
        sqlite3_clear_bindings(m_statement.get());
        *m_home = std::move(m_statement);
    }
}

void Statement::bind(int index, qint64 value)
{
    check(m_database, sqlite3_bind_int64(m_statement.get(), index, value));
}

void Statement::bind(int index, const QString& value)
{
    const QByteArray utf8 = value.toUtf8();
    check(m_database,
          sqlite3_bind_text64(m_statement.get(), index, utf8.constData(), utf8.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, const QByteArray& value)
{
    check(m_database, sqlite3_bind_blob64(m_statement.get(), index, value.constData(), value.size(), SQLITE_TRANSIENT));
}

bool Statement::next()
{
    const int code = sqlite3_step(m_statement.get());
    check(m_database, code);
    return code == SQLITE_ROW;
}

qint64 Statement::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

QString Statement::text(int column) const
{
    return QString::fromUtf8(view(column));
}

QByteArray Statement::bytes(int column) const
{
    return view(column).toByteArray();
}

QByteArrayView Statement::view(int column) const
{
    const void* data = sqlite3_column_blob(m_statement.get(), column);
    return {static_cast<const char*>(data), sqlite3_column_bytes(m_statement.get(), column)};
}

Database::Database(const QByteArray& name, int flags) : m_handle(nullptr, closeConnection)
{
    useLastingLocks();
    const int code = sqlite3_open_v2(name.constData(), std::out_ptr(m_handle), flags | SQLITE_OPEN_NOMUTEX, nullptr);
    check(m_handle.get(), code);
    sqlite3_busy_timeout(m_handle.get(), busyMilliseconds);
    // Otherwise a build with STAT4 plans a statement again for each new parameter.
    sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
}

Database::Database(const QString& path, Missing missing)
    : Database(nameOf(path), SQLITE_OPEN_READWRITE | (missing == Missing::Create ? SQLITE_OPEN_CREATE : 0))
{
}

bool Database::usesLog(const QString& path)
{
    constexpr int readVersionOffset = 19;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(readVersionOffset + 1).mid(readVersionOffset) == "\2";
}

Database Database::copyOf(const QString& path)
{
    const QString file = QFileInfo(path).canonicalFilePath();
    const auto stamp = [&] {
        return std::tuple(QFileInfo(file).lastModified(), QFileInfo(file + u"-wal"_s).size(),
                          QFileInfo(file + u"-shm"_s).size());
    };
    for (int triesLeft = 3; triesLeft > 0; --triesLeft) {
        // A reader would create the log and its index. That fails on a read-only or full disk, and in a shared folder
        // leaves files that lock the owner out. So a file at rest is read without locks, and the copy counts only if
        // it has stayed at rest.
        const auto before = stamp();
        const auto [modified, logBytes, indexBytes] = before;
        const bool isAtRest = usesLog(path) && (logBytes == 0 || indexBytes < smallestLogIndex);
        const char* how = !isAtRest ? "" : logBytes == 0 ? "?immutable=1" : "?vfs=unix-none";
        Database original(QUrl::fromLocalFile(file).toEncoded() + how, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
        if (isAtRest) {
            sqlite3_db_config(original.m_handle.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
            original.execute("PRAGMA locking_mode = EXCLUSIVE"); // This keeps the log's index in memory.
        }
        Database copy = original.copy();
        if (!isAtRest || stamp() == before) {
            return copy;
        }
    }
    throw StoreError(u"another program keeps changing the workspace; try again"_s);
}

Database Database::copy() const
{
    Database inMemory(QByteArray(":memory:"), SQLITE_OPEN_READWRITE);
    copyTo(inMemory);
    return inMemory;
}

bool Database::hasMoved() const
{
    return isElsewhere(m_handle.get());
}

void Database::copyTo(Database& target) const
{
    sqlite3_backup* backup = sqlite3_backup_init(target.m_handle.get(), "main", m_handle.get(), "main");
    const int code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(target.m_handle.get());
    sqlite3_backup_finish(backup);
    check(target.m_handle.get(), code);
}

Statement::Handle& Database::homeOf(const char* sql)
{
    return m_prepared.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
}

void Database::executeScript(const QByteArray& sql)
{
    // The script is copied because the bytes of a resource are not zero-terminated.
    check(m_handle.get(), sqlite3_exec(m_handle.get(), sql.toStdString().c_str(), nullptr, nullptr, nullptr));
}

void Database::rollBack() noexcept
{
    if (sqlite3_get_autocommit(m_handle.get()) == 0) {
        sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

Transaction::Transaction(Database& database, Access access) : m_database(database)
{
    m_clock.start();
    database.execute(access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN");
    logIfSlow(u"Waiting for the write lock", m_clock.restart());
}

Transaction::~Transaction()
{
    m_database.rollBack();
}

void Transaction::commit()
{
    m_database.execute("COMMIT");
    logIfSlow(u"A transaction", m_clock.elapsed());
}

} // namespace faultline
