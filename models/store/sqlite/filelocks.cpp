#include "models/store/sqlite/filelocks.h"

#include "models/store/sqlite/database.h"

#include <cstdarg>
#include <fcntl.h>
#include <sqlite3.h>

namespace faultline {
namespace {

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it stands in for fcntl.
int fcntlOnDescription(int descriptor, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void* argument = va_arg(arguments, void*);
    va_end(arguments);
    if (command == F_GETLK || command == F_SETLK || command == F_SETLKW) {
        static_cast<struct flock*>(argument)->l_pid = 0;
        command = command == F_GETLK ? F_OFD_GETLK : command == F_SETLK ? F_OFD_SETLK : F_OFD_SETLKW;
    }
    return fcntl(descriptor, command, argument);
}

} // namespace

void useLastingLocks()
{
    static const bool done = [] {
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        return system->xSetSystemCall &&
               system->xSetSystemCall(system, "fcntl", reinterpret_cast<sqlite3_syscall_ptr>(fcntlOnDescription)) ==
                   SQLITE_OK;
    }();
    if (!done) {
        throw StoreError(u"this build of SQLite cannot lock a workspace safely"_s);
    }
}

} // namespace faultline
