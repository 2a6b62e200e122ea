// This file implements opening and copying a workspace's file, and noticing what other processes do to it.

#include "models/store/migrations/schema.h"
#include "models/store/records.h"
#include "models/workspace/machines.h"
#include "models/workspace/snapshots.h"
#include "models/workspace/workspace.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace faultline {
namespace {

/// Makes the list's caches again if the rules or the machines file have changed. A workspace that is not writable
/// is a copy in memory, which takes this one write.
void updateCaches(Database& database, Storage storage)
{
    if (const Transaction snapshot(database, Transaction::Access::Read); snapshots::cachesAreCurrent(database)) {
        return;
    }
    database.executeScript("PRAGMA query_only = OFF");
    Transaction transaction(database, Transaction::Access::Write);
    snapshots::resummarise(database, {});
    transaction.commit();
    if (!isWritable(storage)) {
        database.executeScript("PRAGMA query_only = ON");
    }
}

} // namespace

std::unexpected<Error> Workspace::failIn(const QString& path, const StoreError& error)
{
    return std::unexpected(Error{u"%1: %2."_s.arg(path, error.cause()), true});
}

QString Workspace::defaultPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/default.faultline"_s;
}

Workspace::Workspace(QString path, Database database, Storage storage)
    : m_path(std::move(path)),
      m_storage(storage),
      m_database(std::move(database)),
      m_outsideVersion(records::outsideVersion(m_database)),
      m_machinesDigest(machines::configured().digest)
{
    updateCaches(m_database, m_storage);
}

Result<Workspace> Workspace::open(const QString& path, Missing missing)
{
    try {
        try {
            Database database = openWorkspaceFile(path, missing);
            return Workspace(path, std::move(database), storageOf(path));
        } catch (const DiskFull&) {
            if (QFileInfo(path).size() == 0) {
                throw;
            }
            return Workspace(path, copyOfWorkspaceFile(path), Storage::Full);
        }
    } catch (const StoreError& error) {
        return failIn(path, error);
    }
}

void Workspace::noticeMove()
{
    if (isWritable(m_storage) && m_database.hasMoved()) {
        m_database = m_database.copy();
        m_storage = Storage::Moved;
    }
}

void Workspace::prepareWrite()
{
    noticeMove();
    if (m_storage == Storage::Full) {
        throw DiskFull();
    }
    if (m_storage == Storage::Moved) {
        throw StoreError(u"it was moved, replaced or deleted while open, so this was not stored"_s);
    }
}

Result<> Workspace::saveCopy(const QString& path)
{
    // SQLite would apply a log that another file has left there to the copy.
    for (const QString& taken : {path, path + u"-wal"_s, path + u"-journal"_s}) {
        if (QFileInfo::exists(taken)) {
            return fail(u"%1 exists, and a copy replaces nothing. Choose another name."_s.arg(taken));
        }
    }
    try {
        saveWorkspaceCopy(m_database, m_path, path);
        return {};
    } catch (const StoreError& error) {
        return failIn(path, error);
    }
}

Result<bool> Workspace::changedOutside()
{
    bool machinesChanged = false;
    try {
        noticeMove();
        // The caches are rebuilt only when this process sees its machines file change. Otherwise two windows with
        // different machines files would rebuild them in turn for ever.
        if (const QString digest = machines::configured().digest; digest != m_machinesDigest) {
            m_listing.reset();
            updateCaches(m_database, m_storage);
            m_machinesDigest = digest;
            machinesChanged = true;
        }
    } catch (const StoreError& error) {
        return failIn(m_path, error);
    }
    return transact(Access::Read, [&]() -> Result<bool> {
        const qint64 version = records::outsideVersion(m_database);
        return std::exchange(m_outsideVersion, version) != version || machinesChanged;
    });
}

} // namespace faultline
