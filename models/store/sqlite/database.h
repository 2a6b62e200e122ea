#pragma once

#include "models/domain/base/result.h"

#include <QByteArray>
#include <QElapsedTimer>
#include <QStringList>

#include <memory>
#include <stdexcept>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace faultline {

/// Reports anything that goes wrong in the store. `Workspace` turns it into an `Error` that names the file.
class StoreError : public std::runtime_error
{
public:
    explicit StoreError(const QString& cause) : std::runtime_error(cause.toStdString()) {}
    QString cause() const { return QString::fromUtf8(what()); }
};

class DiskFull : public StoreError
{
public:
    DiskFull() : StoreError(u"the disk is full, or your quota is used up, and nothing was changed. Free some space"_s)
    {
    }
};

/// Returns the version of the SQLite library in use, such as "3.46.1".
QString sqliteVersion();

/// Wraps a prepared statement that is borrowed from its connection.
class Statement
{
public:
    using Handle = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    /// `home` caches the statement between uses. It is empty before the first use, and during a nested one.
    Statement(sqlite3* database, const char* sql, Handle& home);
    Statement(Statement&&) noexcept = default;
    Statement& operator=(Statement&&) = delete;
    ~Statement();

    void bind(int index, qint64 value);
    void bind(int index, const QString& value);
    void bind(int index, const QByteArray& value);

    /// Steps to the next row. Returns false at the end.
    bool next();
    qint64 integer(int column) const;
    QString text(int column) const;
    QByteArray bytes(int column) const;
    /// Returns the column's bytes without copying them. They are valid until the next step.
    QByteArrayView view(int column) const;

private:
    sqlite3* m_database;
    Handle m_statement;
    Handle* m_home;
};

/// Wraps one SQLite connection, for one thread at a time. Values reach SQL only as bound parameters.
class Database
{
public:
    enum class Missing { Fail, Create };
    Database(const QString& path, Missing missing);
    /// Returns a private in-memory copy of the file, which is only read.
    static Database copyOf(const QString& path);
    /// Returns true if the file's header asks for a write-ahead log.
    static bool usesLog(const QString& path);
    Database copy() const;
    /// Returns true if the file has been renamed, replaced or deleted since it was opened.
    bool hasMoved() const;
    /// Replaces all that `target` holds. This connection must not be writing.
    void copyTo(Database& target) const;

    /// Returns the statement with the values bound. `sql` must be a literal, because prepared statements are cached by
    /// its address.
    template <class... Values>
    Statement query(const char* sql, const Values&... values)
    {
        Statement statement(m_handle.get(), sql, homeOf(sql));
        [[maybe_unused]] int index = 0;
        (statement.bind(++index, values), ...);
        return statement;
    }

    template <class... Values>
    void execute(const char* sql, const Values&... values)
    {
        Statement statement = query(sql, values...);
        while (statement.next()) {
        }
    }

    /// Returns the first column of the first row, or 0 if there is no row.
    template <class... Values>
    qint64 integer(const char* sql, const Values&... values)
    {
        Statement statement = query(sql, values...);
        return statement.next() ? statement.integer(0) : 0;
    }

    /// Returns the first column of every row.
    template <class... Values>
    QStringList texts(const char* sql, const Values&... values)
    {
        QStringList list;
        for (Statement statement = query(sql, values...); statement.next();) {
            list << statement.text(0);
        }
        return list;
    }

    void executeScript(const QByteArray& sql);
    void rollBack() noexcept;

private:
    Database(const QByteArray& name, int flags);
    Statement::Handle& homeOf(const char* sql);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    std::unordered_map<const char*, Statement::Handle> m_prepared;
};

/// Holds a transaction, and rolls it back on destruction unless it was committed.
class Transaction
{
public:
    /// A writer takes the lock at once, so that it waits for another writer instead of failing halfway.
    enum class Access { Read, Write };

    Transaction(Database& database, Access access);
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    Database& m_database;
    QElapsedTimer m_clock;
};

} // namespace faultline
