#pragma once

#include <QString>

namespace faultline {

/// Where a workspace's file lies, as far as that decides how it is opened.
enum class Storage {
    Local,
    Shared,   ///< Other hosts may have it open too, and they cannot share a write-ahead log's memory.
    ReadOnly, ///< The file or its folder.
    Full,     ///< Without room even for the log's index, as only an attempt to open it shows.
    Moved,    ///< It was renamed, replaced or deleted while open, so that a write would reach nobody.
};

inline bool isWritable(Storage storage)
{
    return storage == Storage::Local || storage == Storage::Shared;
}

/// The file need not exist, but its folder must.
Storage storageOf(const QString& path);

} // namespace faultline
