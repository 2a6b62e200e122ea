#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"

namespace faultline {

/// Writes a cell's interestingness script and the program into a folder, without replacing any file. Returns a
/// message that says how to use them.
Result<QString> exportReduction(const Finding& finding, const Machine& machine, const CellKey& cellKey,
                                const QString& folder);

} // namespace faultline
