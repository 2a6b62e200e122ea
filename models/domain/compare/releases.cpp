#include "models/domain/compare/releases.h"

#include "models/domain/matrix/fixrule.h"

#include <array>
#include <ranges>

namespace faultline {
namespace {

using Event = Releases::Event;
using Step = Releases::Step;

/// Maps each tile to the columns that have it in one release. All installs of a release count together.
using TileColumns = QMap<Tile, QSet<qsizetype>>;

Tile overallTile(const TileColumns& release, const QSet<qsizetype>& failing)
{
    if (release.contains(Tile::FailsLike)) {
        return Tile::FailsLike;
    }
    if (release[Tile::FailsDifferently].intersects(failing)) {
        return Tile::FailsDifferently;
    }
    if (release[Tile::Correct].contains(failing)) {
        return Tile::Correct;
    }
    return release[Tile::Doubt].intersects(failing) || release[Tile::Correct].intersects(failing) ? Tile::Doubt
                                                                                                  : Tile::NotRun;
}

/// Marks where the finding first broke, was fixed and came back. At least one step must be failing.
void markEvents(QList<Step>& steps)
{
    auto failing = std::ranges::find(steps, Tile::FailsLike, &Step::tile);
    failing->event = Event::OldestTested;
    const auto earlier = std::ranges::subrange(steps.begin(), failing) | std::views::reverse;
    if (const auto good = std::ranges::find(earlier, Tile::Correct, &Step::tile); good != earlier.end()) {
        good->event = Event::LastGood;
        failing->event = Event::FirstBad;
    }
    while (failing != steps.end()) {
        const auto next = std::ranges::find(failing + 1, steps.end(), Tile::FailsLike, &Step::tile);
        QList<LaterRelease> later;
        for (const Step& step : std::ranges::subrange(failing + 1, next)) {
            later << LaterRelease{.passes = step.tile == Tile::Correct,
                                  .mayHideBug = step.doubt == PackedCell::Doubt::MayHideBug};
        }
        if (const std::optional<qsizetype> fix = indexOfFix(later)) {
            failing[1 + *fix].event = Event::Fixed;
            if (next != steps.end()) {
                next->event = Event::CameBack;
            }
        }
        failing = next;
    }
}

/// Returns a finding's step in each release, or an empty list if no release shows the finding. `ranks` gives the index
/// of each row's release, or -1 for a row of another family.
QList<Step> stepsOf(const PackedMatrix& packedMatrix, const QList<qsizetype>& ranks, qsizetype releaseCount)
{
    QList<TileColumns> releases(releaseCount);
    QList<PackedCell::Doubt> doubts(releaseCount, PackedCell::Doubt::None);
    for (qsizetype row = 0; row < ranks.size(); ++row) {
        for (qsizetype column = 0; ranks[row] >= 0 && column < packedMatrix.layout->targets.size(); ++column) {
            const PackedCell packedCell = packedMatrix.at(row, column);
            if (packedCell.tile != Tile::NotApplicable && packedCell.tile != Tile::NotRun) {
                releases[ranks[row]][packedCell.tile] << column;
            }
            if (packedCell.doubt != PackedCell::Doubt::None && doubts[ranks[row]] != PackedCell::Doubt::MayHideBug) {
                doubts[ranks[row]] = packedCell.doubt;
            }
        }
    }
    const auto first =
        std::ranges::find_if(releases, [](const TileColumns& release) { return release.contains(Tile::FailsLike); });
    if (first == releases.end()) {
        return {};
    }
    QList<Step> steps;
    QSet<qsizetype> failing = first->value(Tile::FailsLike);
    for (const TileColumns& release : std::as_const(releases)) {
        failing = release.value(Tile::FailsLike, failing);
        steps << Step{.tile = overallTile(release, failing), .doubt = doubts[steps.size()]};
    }
    markEvents(steps);
    return steps;
}

} // namespace

EnumNames<Event> enumNames(Event)
{
    static constexpr auto words = std::to_array<EnumName<Event>>({
        {Event::None, u"", u""},
        {Event::LastGood, u"last-good", u"last good"},
        {Event::FirstBad, u"first-bad", u"first bad"},
        {Event::OldestTested, u"oldest-tested", u"oldest tested"},
        {Event::Fixed, u"fixed", u"fixed"},
        {Event::CameBack, u"came-back", u"came back"},
    });
    return words;
}

bool Releases::Strip::isOpen() const
{
    const auto newestFirst = steps | std::views::reverse;
    return std::ranges::find(newestFirst, Tile::FailsLike, &Step::tile) <
           std::ranges::find(newestFirst, Event::Fixed, &Step::event);
}

Releases Releases::of(const QList<PackedMatrix>& packedMatrices, const QString& family)
{
    Releases releases{family};
    QHash<const PackedMatrix::Layout*, QList<qsizetype>> ranks;
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        ranks[packedMatrix.layout.get()];
    }
    for (const PackedMatrix::Layout* layout : ranks.keys()) {
        for (const Toolchain& toolchain : layout->toolchains) {
            if (toolchain.family == family) {
                appendOnce(releases.versions, toolchain.release());
            }
        }
    }
    std::ranges::sort(releases.versions, precedes, [](const QString& version) { return Toolchain{{}, version}; });
    for (const auto& [layout, rows] : ranks.asKeyValueRange()) {
        for (const Toolchain& toolchain : layout->toolchains) {
            rows << (toolchain.family == family ? releases.versions.indexOf(toolchain.release()) : -1);
        }
    }
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        const QList<Step> steps = stepsOf(packedMatrix, ranks[packedMatrix.layout.get()], releases.versions.size());
        if (!steps.isEmpty()) {
            releases.strips << Strip{packedMatrix.id, packedMatrix.title, steps, packedMatrix.apart};
        }
    }
    std::ranges::stable_partition(releases.strips,
                                  [](const Strip& strip) { return strip.apart == PackedMatrix::Apart::No; });
    return releases;
}

} // namespace faultline
