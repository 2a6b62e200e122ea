#pragma once

#include "models/domain/result.h"

#include <QByteArray>

#include <memory>
#include <stdexcept>

struct sqlite3;
struct sqlite3_stmt;

namespace faultline {

/// Anything that goes wrong in the store. `Workspace` turns it into an `Error` that names the file.
class StoreError : public std::runtime_error
{
public:
    explicit StoreError(const QString& cause) : std::runtime_error(cause.toStdString()) {}
    QString cause() const { return QString::fromUtf8(what()); }
};

class Statement
{
public:
    Statement(sqlite3* database, const char* sql);

    void bind(int index, qint64 value);
    void bind(int index, const QString& value);
    void bind(int index, const QByteArray& value);

    /// Steps to the next row. False at the end.
    bool next();
    qint64 integer(int column) const;
    QString text(int column) const;
    QByteArray bytes(int column) const;

private:
    sqlite3* m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
};

/// One SQLite connection, for one thread at a time. Values reach SQL only as bound parameters.
class Database
{
public:
    enum class Missing { Fail, Create };
    Database(const QString& path, Missing missing);

    template <class... Values>
    Statement query(const char* sql, const Values&... values)
    {
        Statement statement(m_handle.get(), sql);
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

    /// The first column of the first row, or 0 without a row.
    template <class... Values>
    qint64 integer(const char* sql, const Values&... values)
    {
        Statement statement = query(sql, values...);
        return statement.next() ? statement.integer(0) : 0;
    }

    void executeScript(const QByteArray& sql);
    void rollBack() noexcept;

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

/// Rolls back unless committed.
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
};

} // namespace faultline
