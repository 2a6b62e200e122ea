#pragma once

#include "models/domain/facts.h"

namespace faultline {

/// Fills in a run from what Faultline wrote into a row that it exported. `own` is the row's `RowText::Own`.
void readOwnRow(const QString& own, const Facts& facts, Run& run);

/// Returns the cause that one of format 1's sentences about a void run stands for.
VoidCause causeInFormat1Text(const QString& text);

} // namespace faultline
