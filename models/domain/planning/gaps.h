#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"

namespace faultline {

/// A request to run some cells of one finding.
struct RerunRequest {
    FindingPtr finding;
    QList<CellKey> cellKeys;
};

/// Returns the finding's matrix. If its source supplies no matrix, the cells that the machines could run are added.
Matrix reachableMatrix(const Finding& finding, const QList<Machine>& machines);

/// Returns the unknown cells of `reachableMatrix` that one of the machines can run.
QList<CellKey> gapsOf(const Finding& finding, const QList<Machine>& machines);

/// Divides the requests among the machines, in their order. Each cell goes to the first machine that can run it.
QList<QList<RerunRequest>> shareOut(const QList<RerunRequest>& requests, const QList<Machine>& machines);

} // namespace faultline
