#include "models/domain/planning/gaps.h"

namespace faultline {

Matrix reachableMatrix(const Finding& finding, const QList<Machine>& machines)
{
    if (finding.facts.checkout || (finding.reportsApply() && !finding.facts.reports.isEmpty())) {
        return finding.matrix;
    }
    QList<Place> places;
    for (const Machine& machine : machines) {
        places << machine.placesFor(finding.program);
    }
    return widened(finding.matrix, places);
}

QList<Place> gapsOf(const Finding& finding, const QList<Machine>& machines)
{
    QList<Place> places;
    for (const Cell& cell : reachableMatrix(finding, machines).cells) {
        const auto canRun = [&](const Machine& machine) {
            return machine.installFor(cell.place, finding.program) != nullptr;
        };
        if (cell.state == CellState::Unknown && std::ranges::any_of(machines, canRun)) {
            places << cell.place;
        }
    }
    return places;
}

QList<QList<RerunRequest>> shareOut(const QList<RerunRequest>& requests, const QList<Machine>& machines)
{
    QList<QList<RerunRequest>> shares(machines.size());
    for (auto [finding, left] : requests) {
        for (qsizetype index = 0; index < machines.size(); ++index) {
            const auto taken = std::ranges::stable_partition(
                left, [&](const Place& place) { return !machines[index].installFor(place, finding->program); });
            if (!taken.empty()) {
                shares[index] << RerunRequest{finding, {taken.begin(), taken.end()}};
                left.erase(taken.begin(), taken.end());
            }
        }
    }
    return shares;
}

} // namespace faultline
