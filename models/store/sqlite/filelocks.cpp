#include "models/store/sqlite/filelocks.h"

#include "models/platform/system.h"
#include "models/store/sqlite/database.h"

#include <sqlite3.h>

namespace faultline {

void useLastingLocks()
{
    static const bool done = [] {
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        return system->xSetSystemCall &&
               system->xSetSystemCall(system, "fcntl",
                                      reinterpret_cast<sqlite3_syscall_ptr>(platform::fcntlWithOwnLocks)) == SQLITE_OK;
    }();
    if (!done) {
        throw StoreError(u"this build of SQLite cannot lock a workspace safely"_s);
    }
}

} // namespace faultline
