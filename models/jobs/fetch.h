#pragma once

#include "models/remote/requests.h"
#include "models/remote/schedulers/queue.h"

namespace faultline {

struct FileToFetch {
    QString name;        ///< The path inside the job's folder.
    qint64 maxBytes = 0; ///< A larger file is refused before any of it is transferred.
};

using FetchHandler = std::function<void(const Result<QByteArray>&)>;

/// Reads a file in a job's folder, byte for byte. The handler is called once, after this function has returned, unless
/// `context` has been destroyed. `queue` must outlive `context`.
void fetchFile(Queue& queue, const requests::JobFolder& folder, const FileToFetch& file, QObject* context,
               const FetchHandler& handler);

} // namespace faultline
