#include "models/domain/compare/releases.h"

#include <array>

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

/// Returns true if a run from this release up to the next failing one may have been the bug.
bool mayHideBugFrom(const Step* step, const Step* end)
{
    return std::ranges::contains(step, std::ranges::find(step, end, Tile::FailsLike, &Step::tile),
                                 PackedCell::Doubt::MayHideBug, &Step::doubt);
}

void markEvents(QList<Step>& steps)
{
    Step* last = nullptr; // That is correct or shows the finding.
    bool wasBad = false;
    for (Step& step : steps) {
        if (step.tile == Tile::FailsLike && (!last || last->tile == Tile::Correct)) {
            step.event = wasBad ? Event::CameBack : Event::FirstBad;
            if (last && !wasBad) {
                last->event = Event::LastGood;
            }
            wasBad = true;
        } else if (step.tile == Tile::Correct && last && last->tile == Tile::FailsLike) {
            if (mayHideBugFrom(&step, steps.constData() + steps.size())) {
                continue;
            }
            step.event = Event::Fixed;
        }
        last = step.tile == Tile::FailsLike || step.tile == Tile::Correct ? &step : last;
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
    releases.tallies.resize(releases.versions.size());
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        const QList<Step> steps = stepsOf(packedMatrix, ranks[packedMatrix.layout.get()], releases.versions.size());
        if (!steps.isEmpty()) {
            releases.strips << Strip{packedMatrix.id, packedMatrix.title, steps};
        }
        const bool wasGood = std::ranges::contains(steps, Event::LastGood, &Step::event);
        for (const auto& [step, tally] : std::views::zip(steps, releases.tallies)) {
            tally.open += int(step.tile == Tile::FailsLike);
            tally.fresh += int(step.event == Event::CameBack || (step.event == Event::FirstBad && wasGood));
            tally.fixed += int(step.event == Event::Fixed);
            tally.unknown += int(step.tile == Tile::NotRun || step.tile == Tile::Doubt);
        }
    }
    return releases;
}

} // namespace faultline
