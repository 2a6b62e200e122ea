#pragma once

#include <QStringList>

/// A result row names the file that it ran by a hash of all its bytes, comments included.
namespace faultline {

/// Returns what result rows call a file: the start of its SHA-256.
QString rowHashOf(QByteArrayView bytes);

enum class Additions {
    Usual, ///< The site block and the `- releases:` bullet.
    Any,   ///< Also other bullets, the whole header and the closing comments. This takes about a hundred hashes.
};

/// A checkout's tools add comments to a finding's file after its runs. Returns the hashes of the text as it is, and as
/// it was before such additions. A comment that was reworded cannot be traced back.
QStringList rowHashesBefore(Additions additions, const QString& text);

} // namespace faultline
