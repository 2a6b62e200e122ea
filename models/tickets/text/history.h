#pragma once

#include "models/domain/matrix/matrix.h"

namespace faultline::tickets {

/// What the other releases of a compiler do on the target of one of its failing cells.
struct ReleaseHistory {
    QList<Toolchain> failing;               ///< These show the bug with no other result between them, oldest first.
    std::optional<Toolchain> lastGood;      ///< The release before them passes, which makes the bug a regression.
    std::optional<Toolchain> otherwise;     ///< The release before them fails in another way.
    std::optional<Toolchain> nextGood;      ///< This later release passes, and none after it shows the bug.
    std::optional<Toolchain> nextOtherwise; ///< This later release fails in another way, and none passes.
    bool hasUnclearEarlier = false; ///< An earlier release has a result that is neither a sound pass nor a failure.

    static ReleaseHistory of(const Matrix& matrix, const Cell& failingCell);
    /// `passes` says what a good release does, such as "is correct".
    QString sentences(const QString& passes) const;
};

/// Returns a sentence if the bug has a longer history, or a fix, on another target than that of `failingCell`.
QString historyElsewhere(const Matrix& matrix, const Cell& failingCell, const QString& passes);

} // namespace faultline::tickets
