#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/base/result.h"
#include "models/domain/offtarget/compressedrows.h"
#include "models/domain/offtarget/rowtable.h"

#include <mutex>
#include <unordered_map>

namespace faultline::offtarget {

/// Collects rows by case. Several threads may add to it at once.
class RowSink
{
public:
    struct Bucket {
        std::mutex lock;
        RowTable table;
    };

    /// Returns the case's bucket. The reference stays valid when other buckets are added.
    Bucket& bucketOf(QByteArrayView caseName);
    /// These two empty the sink. Call them once no thread adds rows any more.
    QMap<QString, RowTable> take();
    RowsByCase takeCompressed();

private:
    /// Each row needs a lookup, so threads would keep waiting for each other under a single lock.
    struct Shard {
        std::mutex lock;
        std::unordered_map<QByteArray, Bucket> buckets;
    };

    std::array<Shard, 256> m_shards;
};

struct RowFileReading {
    qsizetype rows = 0;
    QStringList problems; ///< Each starts with the file's path. A file that has any is damaged.
};

/// Reads JSON lines, gzipped or not, and skips the bad ones. Each row records `name` as its file.
RowFileReading readRowFile(const QString& path, const QString& name, RowSink& sink, const Progress& progress);

} // namespace faultline::offtarget
