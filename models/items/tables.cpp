#include "models/items/tables.h"

#include "models/items/displaytext.h"
#include "models/items/suitetables.h"

namespace faultline::tables {
namespace {

using Entry = Table::Entry;

Entry entryOf(Tile tile)
{
    switch (tile) {
    case Tile::FailsLike: return {u"fails"_s, tile};
    case Tile::FailsDifferently: return {u"fails another way"_s, tile};
    case Tile::Correct: return {u"correct"_s, tile};
    case Tile::Doubt: return {u"unknown"_s, tile};
    case Tile::NotRun: return {u"not run"_s, tile};
    case Tile::NotApplicable: break;
    }
    return {u"n/a"_s, tile};
}

Entry sideOf(const Comparison& comparison, const Difference& pair, const PackedCell& packedCell, const CellKey& cellKey)
{
    const SuiteResults& results = *comparison.comparisonData.results;
    const SuiteResults::Attempt* attempt =
        pair.test < 0 ? nullptr : results.latest(pair.test, results.columns.indexOf(cellKey));
    return attempt ? resultEntry(results, attempt) : entryOf(packedCell.tile);
}

QString noteOn(const Difference& pair)
{
    const int envs = pair.after.envs - '0';
    const bool isNews =
        pair.change == Change::Fixed || pair.change == Change::Regressed || pair.change == Change::Changed;
    QStringList parts{!isNews     ? QString()
                      : envs == 0 ? u"reported only"_s
                                  : counted(envs, u"environment"),
                      labelOf(pair.remark)};
    if (pair.change == Change::Changed && pair.before.tile == pair.after.tile) {
        parts.prepend(failureKind(pair.before.failure) + u" → "_s + failureKind(pair.after.failure));
    }
    parts.removeAll(QString());
    return parts.join(u"; "_s);
}

} // namespace

Table matrix(const FindingPtr& finding)
{
    Table table{finding->values.title,
                {u"%1 · %2 · %3"_s.arg(finding->id(), finding->status.label(), displaytext::tags(*finding))},
                {u"Toolchain"_s}};
    std::ranges::transform(finding->matrix.targets, std::back_inserter(table.columns), &Target::name);
    for (const Cell& cell : finding->matrix.cells) {
        if (cell.hasDoubt() || !cell.movedWhy.isEmpty()) {
            table.notes << cell.cellKey.label() + u". "_s + displaytext::cautions(cell).join(u' ');
        }
    }
    table.rows = finding->matrix.toolchains.size();
    table.at = [finding](qsizetype row, qsizetype column) -> Entry {
        if (column == 0) {
            return {finding->matrix.toolchains[row].label()};
        }
        const Cell& cell = finding->matrix.at(row, column - 1);
        return {displaytext::stateWithCount(cell, finding->kind), tileOf(cell)};
    };
    return table;
}

Table comparison(const std::shared_ptr<const Comparison>& comparison, qsizetype first, qsizetype count)
{
    const Pairing& pairing = comparison->pairing;
    QStringList counts;
    for (const EnumName<Change>& word : enumNames(Change{})) {
        counts << u"%1 %2"_s.arg(QString::number(comparison->count(word.value)), word.label);
    }
    const auto at = [comparison, first](qsizetype row, qsizetype column) -> Entry {
        const Difference& pair = comparison->differences[first + row];
        const ComparisonData& comparisonData = comparison->comparisonData;
        switch (column) {
        case 0: return {labelOf(pair.change)};
        case 1: return {comparison->idOf(pair)};
        case 2: return {pair.oldTarget == pair.newTarget ? pair.newTarget : pair.oldTarget + u" → "_s + pair.newTarget};
        case 3: return sideOf(*comparison, pair, pair.before, {comparison->pairing.older, pair.oldTarget});
        case 4: return sideOf(*comparison, pair, pair.after, {comparison->pairing.newer, pair.newTarget});
        case 5: return {noteOn(pair)};
        default:
            return {pair.packedMatrix >= 0 ? comparisonData.packedMatrices[pair.packedMatrix].title
                                           : comparisonData.results->tests[pair.test].suite};
        }
    };
    return {u"From %1 to %2"_s.arg(pairing.older.label(), pairing.newer.label()),
            {counts.join(u", "_s) + u'.'},
            {u"Change"_s, u"Finding or test"_s, u"Target"_s, pairing.older.label(), pairing.newer.label(),
             u"Evidence"_s, u"Title or suite"_s},
            count,
            at};
}

Table strips(const Releases& releases)
{
    const auto at = [releases](qsizetype row, qsizetype column) -> Entry {
        const Releases::Strip& strip = releases.strips[row];
        if (column == 0 || column > strip.steps.size()) {
            return {column == 0 ? strip.id : strip.title};
        }
        Entry entry = entryOf(strip.steps[column - 1].tile);
        const Releases::Step& step = strip.steps[column - 1];
        const bool isDoubtfulFix = step.event == Releases::Event::Fixed && step.doubt != PackedCell::Doubt::None;
        entry.brief = isDoubtfulFix ? u"fixed, with a caution"_s : labelOf(step.event);
        entry.text = entry.brief.isEmpty() ? entry.text : entry.brief;
        return entry;
    };
    return {releases.family + u" across releases"_s,
            {},
            QStringList{u"Finding"_s} << releases.versions << u"Title"_s,
            releases.strips.size(),
            at};
}

} // namespace faultline::tables
