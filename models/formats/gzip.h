#pragma once

#include <QByteArray>
#include <QString>

#include <memory>
#include <span>

struct gzFile_s;

namespace faultline {

/// Reads a file piece by piece, and unpacks it if it is gzipped.
class GzipReader
{
public:
    explicit GzipReader(const QString& path);

    /// Returns false if the file could not be opened. `errno` then says why.
    bool isOpen() const { return m_file != nullptr; }
    /// Returns how many bytes it has put into `room`, which is 0 at the end of the file.
    qsizetype read(std::span<char> room);
    /// Returns true if the last `read` found the file to be cut short or damaged.
    bool isDamaged() const;

    /// These two say how far it has got in the file, and in the file's content.
    qint64 packedPosition() const;
    qint64 unpackedPosition() const;

private:
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
};

QByteArray gzipped(QByteArray bytes);

} // namespace faultline
