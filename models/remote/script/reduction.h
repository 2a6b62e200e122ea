#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"

namespace faultline {

/// `interesting.sh` for C-Vise, then the files to reduce. The script succeeds while they fail as this cell does and,
/// if the machine has a cell that is correct, still work there.
Result<QList<SourceFile>> reductionKit(const Finding& finding, const Machine& machine, const CellKey& cellKey);

} // namespace faultline
