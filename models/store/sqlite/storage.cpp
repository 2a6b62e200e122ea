#include "models/store/sqlite/storage.h"

#include "models/platform/system.h"

#include <QFileInfo>

#include <unistd.h>

namespace faultline {
namespace {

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
    return platform::isOnLocalDisk(folder) ? Storage::Local : Storage::Shared;
}

} // namespace faultline
