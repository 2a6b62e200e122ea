#pragma once

#include <QStringList>

/// A result row names the file that it ran by a hash of all its bytes, comments included.
namespace faultline {

/// Returns the hash by which result rows identify a file, which is the start of its SHA-256.
QString rowHashOf(QByteArrayView bytes);

enum class Additions {
    Usual, ///< Considers the site block and the `- releases:` bullet.
    /// Also considers other bullets, the whole header and the closing comments. This takes about a hundred hashes.
    Any,
};

/// A checkout's tools add comments to a finding's file after its runs. Returns the hashes of the text as it is, and as
/// it was before such additions. A comment that was reworded cannot be traced back.
QStringList rowHashesBefore(Additions additions, const QString& text);

} // namespace faultline
