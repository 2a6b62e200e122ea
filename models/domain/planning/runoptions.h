#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

constexpr int mostRepeats = 1000;

/// Says what a rerun does in each cell.
struct RunOptions {
    enum class Kind {
        Plain,
        Gate,  ///< Runs the program and its controls in the four environments.
        Sweep, ///< Runs the program once for each of `settings`.
        Trial, ///< Runs the finding's draft.
    };

    Kind kind = Kind::Plain;
    int repeats = 1;
    QStringList settings; ///< Each setting consists of flags and NAME=value words.

    /// Returns the program to build: the draft for a trial, and otherwise the finding's own.
    const Reproducer& programOf(const Finding& finding) const;
};

} // namespace faultline
