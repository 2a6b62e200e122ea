#pragma once

#include "models/domain/planning/gaps.h"

namespace faultline {

/// A binary search for the releases in which a finding starts or stops failing on one target.
struct Bisection {
    struct Release {
        enum class State { Untried, Good, Bad, Skipped };
        Toolchain toolchain;
        State state = State::Untried;
        QString why;     ///< This says why the release is skipped.
        QString caution; ///< This is the caution on a good release's pass, if it has one.
    };

    QList<Release> releases; ///< The oldest release comes first.

    /// Builds the search from the family's releases that are in the matrix or that the machine can run on the target.
    /// `tried` lists those that this search has already run, whatever their result.
    static Bisection of(const Finding& finding, const Machine& machine, const QString& family, const QString& target,
                        const QList<Toolchain>& tried);
    /// Returns the release to run next, or nothing once no run could narrow the search further.
    std::optional<Toolchain> next() const;
    /// Returns a sentence for each change between good and bad, or one sentence that says there is none.
    QStringList conclusions() const;
};

} // namespace faultline
