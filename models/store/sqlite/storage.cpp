#include "models/store/sqlite/storage.h"

#include <QFileInfo>

#include <array>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace faultline {
namespace {

/// Clusters have more kinds of file system than any list, so whatever is not known to be local counts as shared.
bool isOnLocalDisk(const QString& path)
{
    constexpr quint32 zfs = 0x2FC12FC1;
    constexpr quint32 bcachefs = 0xCA451A4E;
    constexpr auto local =
        std::to_array<quint32>({EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, TMPFS_MAGIC,
                                OVERLAYFS_SUPER_MAGIC, zfs, bcachefs});
    struct statfs system{};
    return statfs(QFile::encodeName(path).constData(), &system) == 0 &&
           std::ranges::contains(local, quint32(system.f_type));
}

bool canWrite(const QString& path)
{
    return access(QFile::encodeName(path).constData(), W_OK) == 0;
}

} // namespace

Storage storageOf(const QString& path)
{
    // SQLite keeps its logs beside the file that a link leads to.
    const QFileInfo file(path);
    const QString folder = file.exists() ? file.canonicalPath() : file.absolutePath();
    if (file.exists() && !(canWrite(path) && canWrite(folder))) {
        return Storage::ReadOnly;
    }
    return isOnLocalDisk(folder) ? Storage::Local : Storage::Shared;
}

} // namespace faultline
