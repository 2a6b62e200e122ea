#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

constexpr int mostRepeats = 1000;

/// What to run in each cell.
struct RunOptions {
    enum class Kind {
        Plain,
        Gate,  ///< The four environments, with the controls.
        Sweep, ///< Each of `settings`.
        Trial, ///< The finding's draft.
    };

    Kind kind = Kind::Plain;
    int repeats = 1;
    QStringList settings; ///< Flags and NAME=value words.

    /// The program that it builds.
    const Reproducer& programOf(const Finding& finding) const;
};

} // namespace faultline
