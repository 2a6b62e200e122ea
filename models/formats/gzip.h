#pragma once

#include <QIODevice>

#include <memory>
#include <optional>
#include <span>

namespace faultline {

/// Reads a file piece by piece, and unpacks it if it is gzipped.
///
/// It hands over all that comes before any damage, and overlooks none. What `gzread` does there differs between
/// releases of zlib, and a missing result row can turn a cell green.
class GzipReader
{
public:
    enum class Damage {
        None,
        Unreadable,
        CutShort,
        Corrupt,   ///< What was read before may be wrong too, because a checksum comes only at the end.
        OtherData, ///< Something that is not gzipped follows the gzipped part.
    };

    /// `file` is open, and outlives the reader.
    explicit GzipReader(QIODevice& file);
    ~GzipReader();
    Q_DISABLE_COPY_MOVE(GzipReader)

    /// Returns how many bytes it has put into `room`, which is 0 at the end of the file.
    qsizetype read(std::span<char> room);
    /// Says what `read` has found wrong with the file so far.
    Damage damage() const { return m_damage; }

    /// These two say how far it has got in the file, and in the file's content.
    qint64 packedPosition() const { return m_packedPosition; }
    qint64 unpackedPosition() const { return m_unpackedPosition; }

private:
    struct Stream;

    /// Reads more of the file if all that was read has been used. Returns false at the end of the file.
    bool hasInput();
    void useInput(qsizetype bytes);
    /// These two move some input into `room`, and return how many bytes of it they have filled.
    qsizetype copyInto(std::span<char> room);
    qsizetype unpackInto(std::span<char> room);

    QIODevice& m_file;
    QByteArray m_buffer;
    QByteArrayView m_input;           ///< This is the unused part of `m_buffer`.
    std::unique_ptr<Stream> m_stream; ///< A file that is not gzipped has none.
    bool m_isInMember = false;        ///< A gzip file is a series of members, as `cat a.gz b.gz` makes it.
    Damage m_damage = Damage::None;
    qint64 m_packedPosition = 0;
    qint64 m_unpackedPosition = 0;
};

QByteArray gzipped(const QByteArray& bytes);

/// Unpacks one zlib or gzip stream, and returns at most its first `limit` bytes. Returns nothing if it is damaged.
std::optional<QByteArray> inflated(const QByteArray& packed, qsizetype limit);

} // namespace faultline
