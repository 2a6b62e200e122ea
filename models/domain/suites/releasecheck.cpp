#include "models/domain/suites/releasecheck.h"

namespace faultline {
namespace {

QList<Toolchain> newestFirst(QList<Toolchain> releases)
{
    std::ranges::sort(releases, [](const Toolchain& left, const Toolchain& right) {
        return left.family == right.family ? precedes(right, left) : precedes(left, right);
    });
    releases.erase(std::ranges::unique(releases).begin(), releases.end());
    return releases;
}

} // namespace

QList<Toolchain> releasesOn(const QList<Machine>& machines)
{
    QList<Toolchain> releases;
    for (const Machine& machine : machines) {
        std::ranges::transform(machine.installs, std::back_inserter(releases), &Install::toolchain);
    }
    return newestFirst(releases);
}

Toolchain likeliestRelease(const QList<Machine>& machines, const QList<Toolchain>& withResults, const QString& family)
{
    const QList<Toolchain> releases = releasesOn(machines);
    const auto need = [&](const Toolchain& release) {
        const bool isNewest = *std::ranges::find(releases, release.family, &Toolchain::family) == release;
        return std::tuple(release.family == family, isNewest, !releasesBefore(release, {}, withResults).isEmpty(),
                          !withResults.contains(release), !releasesBefore(release, machines, {}).isEmpty());
    };
    return releases.isEmpty() ? Toolchain() : std::ranges::max(releases, {}, need);
}

QList<Toolchain> releasesBefore(const Toolchain& release, const QList<Machine>& machines,
                                const QList<Toolchain>& withResults)
{
    QList<Toolchain> earlier = releasesOn(machines) + withResults;
    earlier.removeIf([&](const Toolchain& other) {
        return other.family != release.family || other.release() == release.release() || !precedes(other, release);
    });
    return newestFirst(earlier);
}

QList<CheckPlace> placesFor(const Toolchain& release, const QList<Machine>& machines)
{
    QList<CheckPlace> places;
    for (const Machine& machine : machines) {
        for (const MachineTarget& target : machine.targets) {
            if (std::ranges::any_of(machine.installs, [&](const Install& install) {
                    return install.toolchain == release && (!install.targets || install.targets->contains(target.name));
                })) {
                places << CheckPlace{machine.name, target.name};
            }
        }
    }
    return places;
}

QList<Machine> limitedTo(const QList<CheckPlace>& places, QList<Machine> machines)
{
    for (Machine& machine : machines) {
        machine.targets.removeIf(
            [&](const MachineTarget& target) { return !places.contains(CheckPlace{machine.name, target.name}); });
    }
    return machines;
}

CatalogCheck::CatalogCheck(Pairing pairing, QList<Machine> machines, bool onlyMissing)
    : m_pairing(std::move(pairing)), m_machines(std::move(machines)), m_onlyMissing(onlyMissing)
{
}

bool CatalogCheck::canRun(const CellKey& cellKey, const Finding& finding) const
{
    return std::ranges::any_of(m_machines,
                               [&](const Machine& machine) { return machine.installFor(cellKey, finding.program); });
}

QList<CellKey> CatalogCheck::cellsOf(const Finding& finding)
{
    if (finding.program.files.isEmpty()) {
        ++m_withoutProgram;
        return {};
    }
    QStringList targets;
    for (const Machine& machine : m_machines) {
        for (const CellKey& cellKey : machine.cellsFor(finding.program)) {
            if (cellKey.toolchain == m_pairing.newer) {
                appendOnce(targets, cellKey.target);
            }
        }
    }
    if (targets.isEmpty()) {
        ++m_unbuildable;
        return {};
    }
    const auto stateIn = [&](const CellKey& cellKey) {
        const Cell* cell = finding.matrix.find(cellKey);
        return cell ? cell->state : CellState::Unknown;
    };
    QList<CellKey> cellKeys;
    bool lacksEarlierResult = false;
    for (const QString& target : std::as_const(targets)) {
        const CellKey before{m_pairing.older, target};
        const CellKey after{m_pairing.newer, target};
        if (stateIn(before) == CellState::NotApplicable) {
            continue;
        }
        if (!m_onlyMissing || stateIn(after) == CellState::Unknown) {
            cellKeys << after;
        }
        if (!m_pairing.older.family.isEmpty() && stateIn(before) == CellState::Unknown) {
            if (canRun(before, finding)) {
                cellKeys << before;
            } else {
                lacksEarlierResult = true;
            }
        }
    }
    m_withoutEarlierResult += int(lacksEarlierResult);
    m_withoutExpectation += int(!cellKeys.isEmpty() && finding.values.check.expect.isEmpty());
    noteUncoveredTargets(finding, targets);
    return cellKeys;
}

/// Notes the targets on which the family's latest earlier result shows the bug, and which no run will cover.
void CatalogCheck::noteUncoveredTargets(const Finding& finding, const QStringList& covered)
{
    QMap<QString, const Cell*> latest;
    for (const Cell& cell : finding.matrix.cells) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        const bool isDecided = cell.state != CellState::Unknown && cell.state != CellState::NotApplicable;
        if (isDecided && toolchain.family == m_pairing.newer.family && !covered.contains(cell.cellKey.target)) {
            const Cell*& known = latest[cell.cellKey.target];
            known = known && precedes(toolchain, known->cellKey.toolchain) ? known : &cell;
        }
    }
    bool failsElsewhere = false;
    for (const Cell* cell : std::as_const(latest)) {
        if (cell->showsBug() && cell->cellKey.toolchain != m_pairing.newer) {
            failsElsewhere = true;
            appendOnce(m_uncoveredTargets, cell->cellKey.target);
        }
    }
    m_failingElsewhere += int(failsElsewhere);
}

QStringList CatalogCheck::limits() const
{
    QStringList chosen;
    for (const Machine& machine : m_machines) {
        for (const MachineTarget& target : machine.targets) {
            appendOnce(chosen, target.name);
        }
    }
    QStringList sentences;
    const auto mention = [&](int count, const QString& text) {
        if (count > 0) {
            sentences << u"%1: %2"_s.arg(counted(count, u"finding"), text);
        }
    };
    mention(m_failingElsewhere, u"known to fail on %1, which runs on %2 cannot settle."_s.arg(
                                    m_uncoveredTargets.join(u", "_s), chosen.join(u", "_s)));
    mention(m_withoutEarlierResult,
            u"no result for %1 on these targets, and no machine here to give one."_s.arg(m_pairing.older.label()));
    mention(m_withoutExpectation, u"no expectation, so no run can count as correct."_s);
    mention(m_unbuildable, u"not run, since %1 lacks their language or model here."_s.arg(m_pairing.newer.label()));
    mention(m_withoutProgram, u"not run, for lack of a program."_s);
    return sentences;
}

} // namespace faultline
