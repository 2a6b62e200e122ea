#pragma once

#include "models/domain/base/result.h"
#include <QStringList>

/// A result row names the file that it ran by a hash of all its bytes, comments included.
namespace faultline {

/// Returns the hash by which result rows identify a file, which is the start of its SHA-256.
QString rowHashOf(QByteArrayView bytes);

/// A write-back puts this comment after a program that it has replaced. The checkout still has the old program's rows,
/// so for a file with this comment only rows with one of its own hashes count.
inline const QString editedProgramMark = u"This program was edited, so result rows of other versions do not count"_s;

enum class Additions {
    Usual, ///< Considers the site block and the `- releases:` bullet.
    /// Also considers other bullets, the whole header and the closing comments. This takes about a hundred hashes.
    Any,
};

/// A checkout's tools add comments to a finding's file after its runs. Returns the hashes of the text as it is, and as
/// it was before such additions. A comment that was reworded cannot be traced back.
QStringList rowHashesBefore(Additions additions, const QString& text);

} // namespace faultline
