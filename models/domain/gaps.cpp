#include "models/domain/gaps.h"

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

QList<Place> gapsOf(const Finding& finding, const Machine& machine)
{
    const Matrix matrix = reachableMatrix(finding, {machine});
    QList<Place> places = machine.placesFor(finding.program);
    places.removeIf([&](const Place& place) {
        const Cell* cell = matrix.find(place);
        return !cell || cell->state != CellState::Unknown;
    });
    return places;
}

QList<QList<RerunRequest>> shareGaps(const QList<FindingPtr>& findings, const QList<Machine>& machines)
{
    QList<QList<RerunRequest>> shares(machines.size());
    for (const FindingPtr& finding : findings) {
        QList<Place> taken;
        for (qsizetype index = 0; index < machines.size(); ++index) {
            QList<Place> places = gapsOf(*finding, machines[index]);
            places.removeIf([&](const Place& place) { return taken.contains(place); });
            taken << places;
            if (!places.isEmpty()) {
                shares[index] << RerunRequest{finding, places};
            }
        }
    }
    return shares;
}

} // namespace faultline
