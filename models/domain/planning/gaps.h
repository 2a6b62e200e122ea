#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"

namespace faultline {

struct RerunRequest {
    FindingPtr finding;
    QList<CellKey> cellKeys;
};

/// The finding's matrix. One without a source's matrix also has the cells that the machines could fill.
Matrix reachableMatrix(const Finding& finding, const QList<Machine>& machines);

/// The unknown cells of that matrix which one of the machines can run.
QList<CellKey> gapsOf(const Finding& finding, const QList<Machine>& machines);

/// For each machine, the cells that it can run and that no machine before it can.
QList<QList<RerunRequest>> shareOut(const QList<RerunRequest>& requests, const QList<Machine>& machines);

} // namespace faultline
