#include "models/domain/status.h"

#include <array>
#include <ranges>

namespace faultline {
namespace {

struct ReleaseCells {
    QString version;
    QList<const Cell*> cells;

    QStringList targetsThatAre(CellState state) const
    {
        QStringList targets;
        for (const Cell* cell : cells) {
            if (cell->state == state) {
                targets << cell->place.target;
            }
        }
        return targets;
    }
};

QList<ReleaseCells> releasesOf(const Matrix& matrix, const QString& family)
{
    QList<ReleaseCells> releases;
    for (const Cell& cell : matrix.cells) {
        const Toolchain& toolchain = cell.place.toolchain;
        if (toolchain.family != family) {
            continue;
        }
        const bool startsRow = releases.isEmpty() || releases.last().cells.last()->place.toolchain != toolchain;
        if (releases.isEmpty() ||
            (startsRow && std::is_neq(compareVersions(releases.last().version, toolchain.release())))) {
            releases << ReleaseCells{toolchain.release(), {}};
        }
        releases.last().cells << &cell;
    }
    return releases;
}

Status afterLastFailure(const QStringList& failing, const QList<ReleaseCells>& later)
{
    const auto countFailing = [&](const ReleaseCells& release, CellState state) {
        const QStringList targets = release.targetsThatAre(state);
        return std::ranges::count_if(failing, [&](const QString& target) { return targets.contains(target); });
    };
    for (const ReleaseCells& release : later) {
        if (countFailing(release, CellState::FailsDifferently) > 0) {
            return {Standing::Changed, release.version};
        }
    }
    for (const ReleaseCells& release : later) {
        if (countFailing(release, CellState::Correct) == failing.size()) {
            return {Standing::Fixed, release.version};
        }
    }
    return {Standing::Open, {}};
}

std::optional<Status> statusOf(const QList<ReleaseCells>& releases, const Check& check)
{
    for (qsizetype rank = releases.size() - 1; rank >= 0; --rank) {
        if (const QStringList failing = releases[rank].targetsThatAre(CellState::FailsLike); !failing.isEmpty()) {
            QList<ReleaseCells> later = releases.mid(rank + 1);
            // "12" and "12.2.0" may be two names for one compiler.
            later.removeIf(
                [&](const ReleaseCells& release) { return release.version.startsWith(releases[rank].version + u'.'); });
            return afterLastFailure(failing, later);
        }
    }
    std::optional<Status> status;
    for (const ReleaseCells& release : releases) {
        for (const Cell* cell : release.cells) {
            if (!check.affects(cell->place)) {
                continue;
            }
            if (cell->state == CellState::Correct || cell->state == CellState::FailsDifferently) {
                return Status{Standing::NotReproduced, {}};
            }
            status = Status{Standing::NotRun, {}};
        }
    }
    return status;
}

} // namespace

Words<Standing> wordsOf(Standing)
{
    static constexpr auto words = std::to_array<Word<Standing>>({
        {Standing::Open, u"open", u"Open"},
        {Standing::Changed, u"changed", u"Changed"},
        {Standing::Fixed, u"fixed", u"Fixed"},
        {Standing::NotReproduced, u"not-reproduced", u"Not reproduced in current runs"},
        {Standing::NotRun, u"not-run", u"Not yet run"},
        {Standing::Mixed, u"mixed", u"Mixed evidence"},
    });
    return words;
}

QString Status::label() const
{
    return version.isEmpty() ? labelOf(standing) : u"%1 in %2"_s.arg(labelOf(standing), version);
}

QList<FamilyStatus> familyStatuses(const Matrix& matrix, const Check& check)
{
    QList<FamilyStatus> statuses;
    for (const QString& family : matrix.families()) {
        if (const std::optional<Status> status = statusOf(releasesOf(matrix, family), check)) {
            statuses << FamilyStatus{family, *status};
        }
    }
    return statuses;
}

Status overallStatus(const QList<FamilyStatus>& families)
{
    const auto most =
        std::ranges::min_element(families, {}, [](const FamilyStatus& family) { return family.status.standing; });
    return most == families.end() ? Status{} : most->status;
}

} // namespace faultline
