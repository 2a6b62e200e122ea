#include "models/jobs/fetch.h"

namespace faultline {
namespace {

/// Fetches one file piece by piece. The handler of the request under way keeps it alive.
struct Download : std::enable_shared_from_this<Download> {
    Queue* queue = nullptr;
    requests::JobFolder folder;
    FileToFetch file;
    QObject* context = nullptr;
    FetchHandler handler;
    QByteArray bytes;
    std::optional<qint64> size; ///< The size that the first piece reported.

    void requestPiece()
    {
        queue->connection().request(
            RequestKind::Fetch, requests::readFile(folder, file.name, bytes.size(), file.maxBytes), context,
            [self = shared_from_this()](const Result<Connection::Reply>& reply) { self->handleReply(reply); });
    }

    void handleReply(const Result<Connection::Reply>& reply)
    {
        if (const Result<> added = reply ? addPiece(*reply) : fail(reply); !added) {
            handler(fail(added));
        } else if (bytes.size() == size) {
            handler(bytes);
        } else {
            requestPiece();
        }
    }

    Result<> addPiece(const Connection::Reply& reply)
    {
        const std::optional<requests::FilePiece> piece = requests::filePieceIn(reply.output);
        if (!piece || reply.exitCode != 0) {
            return failure(piece ? u"it could not be read"_s : reply.text().left(300));
        }
        if (piece->fileSize > file.maxBytes) {
            return failure(u"it has %1 bytes, and the limit is %2"_s.arg(piece->fileSize).arg(file.maxBytes));
        }
        const qint64 expected = std::min<qint64>(piece->fileSize - bytes.size(), requests::maxPiece);
        if (size.value_or(piece->fileSize) != piece->fileSize || piece->bytes.size() != expected) {
            return failure(u"it changed while it was being read"_s);
        }
        size = piece->fileSize;
        bytes += piece->bytes;
        return {};
    }

    std::unexpected<Error> failure(const QString& cause) const
    {
        return fail(
            u"Cannot fetch %1 from %2 on %3: %4."_s.arg(file.name, folder.path, queue->machine().label(), cause));
    }
};

} // namespace

void fetchFile(Queue& queue, const requests::JobFolder& folder, const FileToFetch& file, QObject* context,
               const FetchHandler& handler)
{
    const auto download = std::make_shared<Download>();
    download->queue = &queue;
    download->folder = folder;
    download->file = file;
    download->context = context;
    download->handler = handler;
    if (file.name.startsWith(u'/') || file.name.split(u'/').contains(u"..")) {
        QMetaObject::invokeMethod(
            context, [download] { download->handler(download->failure(u"the path leaves the job's folder"_s)); },
            Qt::QueuedConnection);
    } else {
        download->requestPiece();
    }
}

} // namespace faultline
