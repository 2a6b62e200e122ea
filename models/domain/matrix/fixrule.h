#pragma once

#include <QList>

#include <optional>

namespace faultline {

/// What is known about a release that is newer than one in which a finding fails.
struct LaterRelease {
    bool passes = false;     ///< It is correct on every target where the failing release fails.
    bool mayHideBug = false; ///< One of its runs may have hit the bug. See `Cell::mayHideBug`.
};

/// Returns the index of the release that fixed a bug, or nothing if none did. `later` lists the releases after a
/// failing one, oldest first, and ends before the next failing one.
///
/// The fix is the first release that passes, provided that no run in it or after it may have hit the bug. For example,
/// if 12 fails, 13 and 15 pass, and a run of 14 ran out of memory, then the bug is fixed in 15 and not in 13.
std::optional<qsizetype> indexOfFix(const QList<LaterRelease>& later);

} // namespace faultline
