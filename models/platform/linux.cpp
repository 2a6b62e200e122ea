#include "models/platform/system.h"

#include <QFile>
#include <QHash>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdarg>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <sys/vfs.h>

namespace faultline::platform {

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

quint64 fileStamp(const QString& path)
{
    struct stat file{};
    if (stat(QFile::encodeName(path).constData(), &file) != 0) {
        return 0;
    }
    // The change time catches a tool that restores the modification time.
    return qHashMulti(0, file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec,
                      file.st_ctim.tv_nsec) |
           1U;
}

int watchForTermination()
{
    static const int descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action{};
    action.sa_handler = [](int) { eventfd_write(descriptor, 1); };
    action.sa_flags = int(SA_RESTART | SA_RESETHAND);
    for (const int number : {SIGTERM, SIGHUP, SIGINT}) {
        // A signal that is being ignored, as under nohup, stays so.
        struct sigaction before{};
        if (descriptor >= 0 && sigaction(number, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(number, &action, nullptr);
        }
    }
    return descriptor;
}

int fcntlWithOwnLocks(int descriptor, int command, ...) // NOLINT(modernize-avoid-variadic-functions)
{
    va_list arguments;
    va_start(arguments, command);
    void* argument = va_arg(arguments, void*);
    va_end(arguments);
    switch (command) {
    case F_GETLK: command = F_OFD_GETLK; break;
    case F_SETLK: command = F_OFD_SETLK; break;
    case F_SETLKW: command = F_OFD_SETLKW; break;
    default: return fcntl(descriptor, command, argument);
    }
    static_cast<struct flock*>(argument)->l_pid = 0;
    return fcntl(descriptor, command, argument);
}

} // namespace faultline::platform
