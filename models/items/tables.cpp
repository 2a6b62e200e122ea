#include "models/items/tables.h"

#include "models/items/displaytext.h"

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

Entry entryOf(const SuiteResults& results, const SuiteResults::Attempt* attempt)
{
    using enum TestOutcome;
    static const QMap<TestOutcome, QString> briefs{{CompileFail, u"compile"_s},  {RunFail, u"run"_s},
                                                   {Timeout, u"timeout"_s},      {ExpectedFail, u"expected"_s},
                                                   {UnexpectedPass, u"xpass"_s}, {FlakyPass, u"flaky"_s},
                                                   {HostFallback, u"on host"_s}, {Skipped, u"skipped"_s}};
    if (!attempt) {
        return {};
    }
    const bool dismissed = attempt->bucket >= 0 && results.buckets[attempt->bucket].isDismissed();
    return {labelOf(attempt->outcome) + (dismissed ? u" (dismissed)"_s : QString()), results.tileOf(*attempt),
            dismissed ? u"dismissed"_s : briefs[attempt->outcome]};
}

Entry sideOf(const Comparison& comparison, const Difference& pair, const PackedCell& packedCell, const CellKey& cellKey)
{
    const SuiteResults& results = *comparison.comparisonData.results;
    const SuiteResults::Attempt* attempt =
        pair.test < 0 ? nullptr : results.latest(pair.test, results.columns.indexOf(cellKey));
    return attempt ? entryOf(results, attempt) : entryOf(packedCell.tile);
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

/// Makes a table from ready-made texts. It is meant for a few rows.
Table ofTexts(const QString& title, const QStringList& columns, const QList<QStringList>& rows)
{
    return {
        title, {}, columns, rows.size(), [rows](qsizetype row, qsizetype column) { return Entry{rows[row][column]}; }};
}

} // namespace

QString day(qint64 seconds)
{
    return QDateTime::fromSecsSinceEpoch(seconds).date().toString(Qt::ISODate);
}

QString rulingText(const SuiteResults::Bucket& bucket)
{
    if (!bucket.ruling) {
        return {};
    }
    return bucket.isDismissed() ? u"dismissed: "_s + bucket.ruling->why : u"finding "_s + bucket.ruling->finding;
}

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

Table totals(const SuiteResults& results)
{
    QList<QStringList> rows;
    for (const SuiteResults::Total& total : results.totals()) {
        QStringList others;
        for (const auto& [outcome, count] : total.counts.asKeyValueRange()) {
            if (outcome != TestOutcome::Pass) {
                others << u"%1: %2"_s.arg(labelOf(outcome), QString::number(count));
            }
        }
        rows << QStringList{total.cellKey.toolchain.label(), total.cellKey.target, QString::number(total.total),
                            QString::number(total.counts[TestOutcome::Pass]), others.join(u", "_s)};
    }
    return ofTexts(u"Pass rates"_s, {u"Toolchain"_s, u"Target"_s, u"Tests"_s, u"Passed"_s, u"The others"_s}, rows);
}

Table tests(const SuiteResultsPtr& results, const QList<int>& rows, const QList<int>& columns)
{
    Table table{u"Test results"_s, {}, {u"Suite"_s, u"Test"_s}, rows.size()};
    for (const int column : columns) {
        table.columns << results->columns[column].toolchain.label() + u'\n' + results->columns[column].target;
    }
    table.at = [results, rows, columns](qsizetype row, qsizetype column) -> Entry {
        const SuiteResults::Test& test = results->tests[rows[row]];
        return column < 2 ? Entry{column == 0 ? test.suite : test.name}
                          : entryOf(*results, results->latest(rows[row], columns[column - 2]));
    };
    return table;
}

Table buckets(const SuiteResultsPtr& results)
{
    const auto at = [results](qsizetype row, qsizetype column) -> Entry {
        const SuiteResults::Bucket& bucket = results->buckets[row];
        switch (column) {
        case 0: return {QString::number(bucket.latest.size())};
        case 1: return {bucket.signature};
        case 2: return {day(bucket.firstSeen)};
        case 3: return {day(bucket.lastSeen)};
        default: return {rulingText(bucket)};
        }
    };
    return {u"Buckets"_s,
            {},
            {u"Failures"_s, u"Signature"_s, u"First seen"_s, u"Last seen"_s, u"Decision"_s},
            results->buckets.size(),
            at};
}

Table suiteFiles(const SuiteResultsPtr& results)
{
    QList<QStringList> rows;
    for (const SuiteFile& file : results->files) {
        const auto supplied = [](bool lacks, const QString& label) {
            return !lacks ? u"in the file"_s : label.isEmpty() ? unknownLabel : label;
        };
        rows << QStringList{displaytext::time(file.imported), file.format,
                            supplied(file.lacksVersion, file.labels.toolchain),
                            supplied(file.lacksTarget, file.labels.target), file.path};
    }
    return ofTexts(u"Files"_s, {u"Imported"_s, u"Format"_s, u"Version"_s, u"Target"_s, u"File"_s}, rows);
}

} // namespace faultline::tables
