#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

/// Says how much of a comparison rests on results, and what is missing.
struct Coverage {
    enum class Reason { NotRun, Skipped, OnHost, Flaky, Dismissed, Unclear, SourcesDiffer, NothingBefore };
    /// The findings and tests that one reason keeps from being compared on at least one target.
    struct Gap {
        Count count;
        QStringList targets;
        QString example;
    };

    QMap<Reason, Gap> gaps;
    Count compared;           ///< These could be compared on at least one target.
    Count unsettled;          ///< On at least one target, these have no result of the newer toolchain that can be used.
    Count failingWithoutPast; ///< These fail on a target where the older toolchain has no result.
    QStringList targets;      ///< Something was compared on each of these.
    bool crossesTargets = false; ///< A result was compared with one on another target.

    static Coverage of(const Comparison& comparison);
};

} // namespace faultline
