#pragma once

#include "models/domain/planning/gaps.h"

namespace faultline {

/// The search for the releases where a finding starts or stops showing, on one target.
struct Bisection {
    struct Release {
        enum class State { Untried, Good, Bad, Skipped };
        Toolchain toolchain;
        State state = State::Untried;
        QString why;     ///< It is skipped.
        QString caution; ///< On its pass.
    };

    QList<Release> releases; ///< From the oldest.

    /// The family's releases that the machine can run there, and those that the matrix has decided. `tried` have been
    /// run in this search, whatever came of it.
    static Bisection of(const Finding& finding, const Machine& machine, const QString& family, const QString& target,
                        const QList<Toolchain>& tried);
    /// Nothing once no run could narrow it further.
    std::optional<Toolchain> next() const;
    /// A sentence for each change between good and bad, or one that says there is none.
    QStringList conclusions() const;
};

} // namespace faultline
