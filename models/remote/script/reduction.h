#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"
#include "models/domain/reduction/tester.h"

namespace faultline {

/// Returns `interesting.sh` for C-Vise, followed by the files to reduce. The script succeeds as long as the files fail
/// as this cell does. If the machine has a cell that is correct, they must also still work there.
Result<QList<SourceFile>> reductionKit(const Finding& finding, const Machine& machine, const CellKey& cellKey);
/// Does the same for any program. `bug` names it in the script's first lines.
Result<QList<SourceFile>> reductionKit(const QString& bug, const Machine& machine, const reduction::HandOver& handOver);

} // namespace faultline
