#pragma once

#include <QString>

/// This header declares what Faultline needs from the operating system beyond Qt and POSIX. linux.cpp implements it,
/// and a port to another system would add a file beside that one.
namespace faultline::platform {

/// Returns true if the path lies on a file system that is known to belong to this computer alone. Clusters have more
/// kinds of shared file system than any list could hold, so an unknown kind counts as shared.
bool isOnLocalDisk(const QString& path);

/// Returns a number that changes whenever the file does, or 0 if the file is missing. Workspaces store it.
quint64 fileStamp(const QString& path);

/// Returns a descriptor that becomes readable when the process is asked to end, by SIGTERM, SIGHUP or SIGINT. A second
/// signal of the same kind ends the process at once.
int watchForTermination();

/// Does what `fcntl` does, except that a lock belongs to the open file and not to the whole process.
int fcntlWithOwnLocks(int descriptor, int command, ...); // NOLINT(modernize-avoid-variadic-functions)

} // namespace faultline::platform
