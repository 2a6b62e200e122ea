#include "models/domain/matrix/status.h"

#include "models/domain/matrix/fixrule.h"

#include <array>
#include <ranges>

namespace faultline {
namespace {

struct ReleaseCells {
    QString version;
    QList<const Cell*> cells;

    template <class Test>
    QStringList targetsWhere(Test test) const
    {
        QStringList targets;
        for (const Cell* cell : cells) {
            if (std::invoke(test, *cell)) {
                targets << cell->cellKey.target;
            }
        }
        return targets;
    }
};

QList<ReleaseCells> releasesOf(const Matrix& matrix, const QString& family)
{
    QList<ReleaseCells> releases;
    for (const Cell& cell : matrix.cells) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        if (toolchain.family != family) {
            continue;
        }
        const bool startsRow = releases.isEmpty() || releases.last().cells.last()->cellKey.toolchain != toolchain;
        if (releases.isEmpty() ||
            (startsRow && std::is_neq(compareVersions(releases.last().version, toolchain.release())))) {
            releases << ReleaseCells{toolchain.release(), {}};
        }
        releases.last().cells << &cell;
    }
    return releases;
}

/// Returns true for a cell that has runs or a report and is still unknown, or that has a caution.
bool castsDoubt(const Cell& cell)
{
    return cell.hasDoubt() || (cell.state == CellState::Unknown && cell.basis != Basis::Nothing);
}

bool neverBuilt(const Cell& cell)
{
    return cell.state == CellState::FailsDifferently && cell.observation &&
           (cell.observation->stage == Stage::CompileFail || cell.observation->stage == Stage::CompileTimeout);
}

template <class Test>
bool anyCellOf(std::span<const ReleaseCells> releases, Test test)
{
    return std::ranges::any_of(releases,
                               [&](const ReleaseCells& release) { return !release.targetsWhere(test).isEmpty(); });
}

/// Returns the status of a family whose newest failing release fails on the targets `failing`.
Status afterLastFailure(const QStringList& failing, std::span<const ReleaseCells> later)
{
    const auto countFailing = [&](const ReleaseCells& release, CellState state) {
        const QStringList targets = release.targetsWhere([&](const Cell& cell) { return cell.state == state; });
        return std::ranges::count_if(failing, [&](const QString& target) { return targets.contains(target); });
    };
    for (const ReleaseCells& release : later) {
        if (countFailing(release, CellState::FailsDifferently) > 0) {
            return {Standing::Changed, release.version};
        }
    }
    QList<LaterRelease> outcomes;
    for (const ReleaseCells& release : later) {
        outcomes << LaterRelease{.passes = countFailing(release, CellState::Correct) == failing.size(),
                                 .mayHideBug = std::ranges::any_of(release.cells, &Cell::mayHideBug)};
    }
    const std::optional<qsizetype> fix = indexOfFix(outcomes);
    if (!fix) {
        return {Standing::Open, {}};
    }
    const std::span<const ReleaseCells> sinceFix = later.subspan(*fix);
    return {Standing::Fixed, sinceFix.front().version,
            anyCellOf(sinceFix, castsDoubt) ? StatusNote::Caution : StatusNote::None};
}

/// Returns the status of a family in which no cell shows the bug, or nothing if the family is not affected.
std::optional<Status> statusWithoutFailure(std::span<const ReleaseCells> releases, const Check& check)
{
    const auto anyAffected = [&](auto test) {
        return anyCellOf(releases,
                         [&](const Cell& cell) { return std::invoke(test, cell) && check.affects(cell.cellKey); });
    };
    const auto isDecided = [](const Cell& cell) { return cell.state == CellState::Correct || isFailure(cell.state); };
    const bool reachedBug = anyAffected([&](const Cell& cell) { return isDecided(cell) && !neverBuilt(cell); });
    // OffTarget's website says "not reproduced" even if the program never built, so its rows do the same here.
    if (reachedBug || anyAffected([&](const Cell& cell) { return isDecided(cell) && !cell.hasReruns; })) {
        const bool isDoubtful = !reachedBug || anyAffected(castsDoubt);
        return Status{Standing::NotReproduced, {}, isDoubtful ? StatusNote::Caution : StatusNote::None};
    }
    if (anyAffected([](const Cell& cell) { return cell.hasReruns && cell.state == CellState::Unknown; })) {
        return Status{Standing::NotRun, {}, StatusNote::Inconclusive};
    }
    if (anyAffected(neverBuilt)) {
        return Status{Standing::NotRun, {}, StatusNote::DoesNotBuild};
    }
    return anyAffected([](const Cell&) { return true; }) ? std::optional(Status()) : std::nullopt;
}

std::optional<Status> statusOf(const QList<ReleaseCells>& releases, const Check& check)
{
    for (qsizetype rank = releases.size() - 1; rank >= 0; --rank) {
        if (const QStringList failing = releases[rank].targetsWhere(&Cell::showsBug); !failing.isEmpty()) {
            QList<ReleaseCells> later = releases.mid(rank + 1);
            // "12" and "12.2.0" may be two names for one compiler.
            later.removeIf(
                [&](const ReleaseCells& release) { return release.version.startsWith(releases[rank].version + u'.'); });
            return afterLastFailure(failing, later);
        }
    }
    return statusWithoutFailure(releases, check);
}

} // namespace

EnumNames<Standing> enumNames(Standing)
{
    static constexpr auto words = std::to_array<EnumName<Standing>>({
        {Standing::Open, u"open", u"Open"},
        {Standing::Changed, u"changed", u"Changed"},
        {Standing::Fixed, u"fixed", u"Fixed"},
        {Standing::NotReproduced, u"not-reproduced", u"Not reproduced in current runs"},
        {Standing::NotRun, u"not-run", u"Not yet run"},
        {Standing::Mixed, u"mixed", u"Mixed evidence"},
    });
    return words;
}

EnumNames<StatusNote> enumNames(StatusNote)
{
    static constexpr auto words = std::to_array<EnumName<StatusNote>>({
        {StatusNote::None, u"", u""},
        {StatusNote::Caution, u"caution", u"with a warning"},
        {StatusNote::DoesNotBuild, u"does-not-build", u"Does not build"},
        {StatusNote::Inconclusive, u"inconclusive", u"Inconclusive"},
    });
    return words;
}

QString Status::label() const
{
    const QString plain = version.isEmpty() ? labelOf(standing) : u"%1 in %2"_s.arg(labelOf(standing), version);
    if (note == StatusNote::Caution) {
        return plain + u", "_s + labelOf(note);
    }
    return note == StatusNote::None ? plain : labelOf(note);
}

QString Status::shortLabel() const
{
    return label().replace(labelOf(Standing::NotReproduced), u"Not reproduced"_s);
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
    const auto mostOpen =
        std::ranges::min_element(families, {}, [](const FamilyStatus& family) { return family.status.standing; });
    if (mostOpen == families.end()) {
        return {};
    }
    Status status = mostOpen->status;
    for (const FamilyStatus& family : families) {
        const StatusNote note = family.status.note;
        if (family.status.standing == status.standing) {
            status.note = std::max(status.note, note);
        } else if ((status.standing == Standing::Fixed || status.standing == Standing::NotReproduced) &&
                   (note == StatusNote::Inconclusive || note == StatusNote::Caution)) {
            status.note = StatusNote::Caution; // Another family's runs may have hit the bug.
        }
    }
    return status;
}

} // namespace faultline
