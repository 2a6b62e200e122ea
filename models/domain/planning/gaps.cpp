#include "models/domain/planning/gaps.h"

namespace faultline {

Matrix reachableMatrix(const Finding& finding, const QList<Machine>& machines)
{
    if (finding.imported.checkout || (finding.reportsApply() && !finding.imported.reports.isEmpty())) {
        return finding.matrix;
    }
    QList<CellKey> cellKeys;
    for (const Machine& machine : machines) {
        cellKeys << machine.cellsFor(finding.program);
    }
    return widened(finding.matrix, cellKeys);
}

QList<CellKey> gapsOf(const Finding& finding, const QList<Machine>& machines)
{
    QList<CellKey> cellKeys;
    for (const Cell& cell : reachableMatrix(finding, machines).cells) {
        const auto canRun = [&](const Machine& machine) {
            return machine.installFor(cell.cellKey, finding.program) != nullptr;
        };
        if (cell.state == CellState::Unknown && std::ranges::any_of(machines, canRun)) {
            cellKeys << cell.cellKey;
        }
    }
    return cellKeys;
}

QList<QList<RerunRequest>> shareOut(const QList<RerunRequest>& requests, const QList<Machine>& machines)
{
    QList<QList<RerunRequest>> shares(machines.size());
    for (auto [finding, left] : requests) {
        for (qsizetype index = 0; index < machines.size(); ++index) {
            const auto taken = std::ranges::stable_partition(
                left, [&](const CellKey& cellKey) { return !machines[index].installFor(cellKey, finding->program); });
            if (!taken.empty()) {
                shares[index] << RerunRequest{finding, {taken.begin(), taken.end()}};
                left.erase(taken.begin(), taken.end());
            }
        }
    }
    return shares;
}

} // namespace faultline
