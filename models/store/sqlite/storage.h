#pragma once

#include <QString>

namespace faultline {

/// Describes where a workspace's file is stored, as far as that decides how it is opened.
enum class Storage {
    Local,
    Shared,   ///< Other hosts may have it open too, and they cannot share a write-ahead log's memory.
    ReadOnly, ///< The file or its folder is not writable.
    Full,     ///< The disk has no room even for the log's index. Only an attempt to open the file shows this.
    Moved,    ///< The file was renamed, replaced or deleted while open, so a write would be lost.
};

inline bool isWritable(Storage storage)
{
    return storage == Storage::Local || storage == Storage::Shared;
}

/// Returns the kind of storage at `path`. The file need not exist, but its folder must.
Storage storageOf(const QString& path);

} // namespace faultline
