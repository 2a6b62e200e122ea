#pragma once

#include "models/domain/reduction/oracle.h"

namespace faultline::reduction {

struct Reduced {
    Variant draft;
    Confirmation confirmation;
    bool isUnfinished = false; ///< The budget or the user ended the search.
    QStringList warnings;
};

/// Shrinks a program whose failure the oracle has surveyed, and confirms the result.
Result<Reduced> shrink(Tester& tester, Oracle& oracle, const Variant& original, bool hidesNames);

} // namespace faultline::reduction
