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

Entry sideOf(const Comparison& comparison, const SuiteResults::Attempt* attempt, const PackedCell& packedCell)
{
    return attempt ? resultEntry(*comparison.comparisonData.results, attempt) : entryOf(packedCell.tile);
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

/// Names the targets that explain the row's change, and then sums up the others.
QString targetsText(const Comparison& comparison, const Comparison::Row& row)
{
    const QStringList leading = comparison.leadTargetsOf(row);
    QMap<Change, QStringList> others;
    for (const Difference& pair : comparison.differencesOf(row)) {
        if (const QString label = comparison.targets[pair.targets].label(); !leading.contains(label)) {
            others[pair.change] << label;
        }
    }
    QStringList parts{leading.join(u", "_s)};
    for (const auto& [change, labels] : others.asKeyValueRange()) {
        parts << u"%1 on %2"_s.arg(wordsFor(change, comparison.pairing), labels.join(u", "_s));
    }
    return parts.join(u"; "_s);
}

Entry comparisonEntry(const Comparison& comparison, const Comparison::Row& row, qsizetype column)
{
    const ComparisonData& data = comparison.comparisonData;
    const Difference& lead = comparison.leadOf(row);
    switch (column) {
    case 0:
        return {row.isApart ? labelOf(data.packedMatrices[row.packedMatrix].apart)
                            : wordsFor(row.change, comparison.pairing)};
    case 1: return {comparison.idOf(row)};
    case 2: return {targetsText(comparison, row)};
    case 3: return sideOf(comparison, comparison.attemptBefore(row, lead), lead.before);
    case 4: return sideOf(comparison, comparison.attemptAfter(row, lead), lead.after);
    case 5: return {noteOn(lead)};
    default: return {row.test < 0 ? data.packedMatrices[row.packedMatrix].title : data.results->tests[row.test].suite};
    }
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

Table comparison(const ComparisonPtr& comparison, const QList<int>& rows)
{
    Table table = tables::comparison(comparison, rows.size());
    table.at = [comparison, rows](qsizetype row, qsizetype column) {
        return comparisonEntry(*comparison, comparison->rows[rows[row]], column);
    };
    return table;
}

Table comparison(const ComparisonPtr& comparison, qsizetype count)
{
    const Pairing& pairing = comparison->pairing;
    return {pairing.title(),
            {comparison->tally.summary()},
            {u"Change"_s, u"Finding or test"_s, u"Targets"_s, pairing.hasOlder() ? pairing.older.label() : u"Before"_s,
             pairing.newer.label(), u"Evidence"_s, u"Title or suite"_s},
            count,
            [comparison](qsizetype row, qsizetype column) {
                return comparisonEntry(*comparison, comparison->rows[row], column);
            }};
}

Table strips(const Releases& releases)
{
    const auto at = [releases](qsizetype row, qsizetype column) -> Entry {
        const Releases::Strip& strip = releases.strips[row];
        if (column == 0) {
            return {strip.apart == PackedMatrix::Apart::No ? strip.id
                                                           : u"%1 (%2)"_s.arg(strip.id, labelOf(strip.apart))};
        }
        if (column > strip.steps.size()) {
            return {strip.title};
        }
        Entry entry = entryOf(strip.steps[column - 1].tile);
        const Releases::Step& step = strip.steps[column - 1];
        const bool isDoubtfulFix = step.event == Releases::Event::Fixed && step.doubt != PackedCell::Doubt::None;
        entry.brief = isDoubtfulFix ? u"fixed, with a warning"_s : labelOf(step.event);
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
