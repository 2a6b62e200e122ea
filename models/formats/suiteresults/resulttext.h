#pragma once

#include "models/domain/base/sha256.h"
#include "models/formats/gzip.h"

namespace faultline::suites {

/// Hands out the content of a result file in pieces, so that a file of any size needs little memory. It unpacks a
/// gzipped file, and leaves out a byte-order mark.
class ResultText
{
public:
    /// `file` is open, and outlives this object.
    explicit ResultText(QIODevice& file) : m_file(file) {}

    /// Returns what has not been taken yet: at least `bytes` of it, if the file has as many.
    QByteArrayView peek(qsizetype bytes);
    /// Takes the next piece, which is empty only at the end. A piece ends with one of the ASCII characters in
    /// `endings`, or with the file, so it never splits a character.
    QByteArray next(QByteArrayView endings);

    /// Takes all that is left, and returns a hash of the whole content apart from its white space.
    QString finish();
    /// Says why the content ended early. It is empty if nothing has gone wrong so far.
    const QString& damage() const { return m_damage; }

private:
    /// Adds to `m_unread`. Returns false at the end of the file.
    bool readMore();

    GzipReader m_file;
    QByteArray m_unread;
    Sha256 m_hash;
    QString m_damage;
};

/// Returns the bytes with U+FFFD in place of each that is not UTF-8.
QByteArray asValidUtf8(const QByteArray& bytes);

} // namespace faultline::suites
