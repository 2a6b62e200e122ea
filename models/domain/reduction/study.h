#pragma once

#include "models/domain/reduction/oracle.h"

namespace faultline::reduction {

/// A study tries at most this many changes. A program that has more should be reduced first.
constexpr qsizetype mostStudiedChanges = 80;

struct Studied {
    Dependence dependence;
    QList<Run> runs; ///< These are the runs of its controls.
};

/// Returns an error if the program is too large to study.
Result<> checkFitForStudy(const Variant& variant);

/// Tries one change at a time. The oracle must have its guards.
Result<Studied> study(Tester& tester, Oracle& oracle, const Machine& machine, const Variant& variant);

} // namespace faultline::reduction
