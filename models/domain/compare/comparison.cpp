#include "models/domain/compare/comparison.h"

#include <array>

namespace faultline {
namespace {

using Remark = Difference::Remark;
using Source = PackedCell::Source;

Change changeOf(const Difference& pair)
{
    const PackedCell &before = pair.before, &after = pair.after;
    if (!before.isDecided() || !after.isDecided() || pair.remark == Remark::SourcesDiffer) {
        return Change::NotComparable;
    }
    if (!before.fails()) {
        return after.fails() ? Change::Regressed : Change::StillCorrect;
    }
    if (!after.fails()) {
        return Change::Fixed;
    }
    const bool otherClass = before.failure != after.failure && before.failure != '.' && after.failure != '.';
    return before.tile != after.tile || otherClass ? Change::Changed : Change::StillFailing;
}

/// Classifies the pair and adds it to the list, unless both sides are absent or not applicable.
void addIfApplicable(Difference pair, bool hasOlder, bool hasNewer, QList<Difference>& list)
{
    if ((hasOlder && pair.before.tile != Tile::NotApplicable) || (hasNewer && pair.after.tile != Tile::NotApplicable)) {
        if (!pair.before.isDecided() || !pair.after.isDecided()) {
            pair.remark = Remark::None;
        }
        pair.change = changeOf(pair);
        list << std::move(pair);
    }
}

/// Returns the remark for two cells of a finding. Families and targets each have their own flags, so a difference in
/// flags matters only between releases of one family on one target.
Remark remarkOn(const PackedCell& before, const PackedCell& after, bool comparesFlags)
{
    if (before.source != after.source && before.source != Source::Unrecorded && after.source != Source::Unrecorded) {
        return Remark::SourcesDiffer;
    }
    if (comparesFlags && before.flags != after.flags && before.flags != '.' && after.flags != '.') {
        return Remark::OtherFlags;
    }
    if (before.source != Source::Recorded || after.source != Source::Recorded) {
        return Remark::SourceUnrecorded;
    }
    const bool isSound = before.doubt == PackedCell::Doubt::None && after.doubt == PackedCell::Doubt::None;
    return isSound ? Remark::None : Remark::Caution;
}

/// Returns the remark for two values of `TestAttempt::source`. Different commits of a suite may well hold the same
/// test, so they remain comparable.
Remark remarkOn(const QString& before, const QString& after)
{
    if (before.isEmpty() || after.isEmpty() || before.front() != after.front()) {
        return Remark::SourceUnrecorded;
    }
    if (before == after) {
        return Remark::None;
    }
    return before.startsWith(u"commit") ? Remark::OtherCommit : Remark::SourcesDiffer;
}

void compareFindings(const QList<PackedMatrix>& packedMatrices, const Pairing& pairing, QList<Difference>& list)
{
    const bool paired = !pairing.oldTarget.isEmpty();
    for (int index = 0; index < packedMatrices.size(); ++index) {
        const PackedMatrix& packedMatrix = packedMatrices[index];
        const QStringList& targets = packedMatrix.layout->targets;
        const qsizetype oldRow = packedMatrix.layout->toolchains.indexOf(pairing.older);
        const qsizetype newRow = packedMatrix.layout->toolchains.indexOf(pairing.newer);
        for (qsizetype column = 0; column < (paired ? 1 : targets.size()); ++column) {
            const qsizetype oldColumn = paired ? targets.indexOf(pairing.oldTarget) : column;
            const qsizetype newColumn = paired ? targets.indexOf(pairing.newTarget) : column;
            Difference pair{.packedMatrix = index,
                            .oldTarget = paired ? pairing.oldTarget : targets[column],
                            .newTarget = paired ? pairing.newTarget : targets[column],
                            .before = packedMatrix.at(oldRow, oldColumn),
                            .after = packedMatrix.at(newRow, newColumn)};
            pair.remark = remarkOn(pair.before, pair.after,
                                   pairing.older.family == pairing.newer.family && oldColumn == newColumn);
            addIfApplicable(std::move(pair), oldRow >= 0 && oldColumn >= 0, newRow >= 0 && newColumn >= 0, list);
        }
    }
}

/// Returns the kind of failure in a suite's bucket, or nothing if its signature does not say.
std::optional<SignatureKind> kindOfBucket(const SuiteResults::Bucket& bucket)
{
    // A failure without a message has the test's outcome in place of a kind.
    const QString key = bucket.signature.section(u':', 0, 0);
    if (key == keyOf(TestOutcome::RunFail)) {
        return SignatureKind::Wrong;
    }
    if (key == keyOf(TestOutcome::CompileFail)) {
        return SignatureKind::Reject;
    }
    return fromKey<SignatureKind>(key);
}

PackedCell packedCellOf(const SuiteResults::Attempt* attempt, const SuiteResults& results)
{
    if (!attempt) {
        return {};
    }
    PackedCell packedCell{.tile = results.tileOf(*attempt), .envs = '1'};
    if (attempt->bucket >= 0) {
        if (const std::optional<SignatureKind> kind = kindOfBucket(results.buckets[attempt->bucket])) {
            packedCell.failure = failureClass(*kind);
        }
    }
    return packedCell;
}

void compareTests(const SuiteResults& results, const Pairing& pairing, QList<Difference>& list)
{
    QList<std::pair<QString, QString>> targets;
    for (const CellKey& cellKey : results.columns) {
        if (cellKey.toolchain == pairing.older || cellKey.toolchain == pairing.newer) {
            appendOnce(targets, pairing.oldTarget.isEmpty() ? std::pair(cellKey.target, cellKey.target)
                                                            : std::pair(pairing.oldTarget, pairing.newTarget));
        }
    }
    for (const auto& [oldTarget, newTarget] : std::as_const(targets)) {
        const qsizetype oldColumn = results.columns.indexOf(CellKey{pairing.older, oldTarget});
        const qsizetype newColumn = results.columns.indexOf(CellKey{pairing.newer, newTarget});
        for (int test = 0; test < results.tests.size(); ++test) {
            const SuiteResults::Attempt* before = results.latest(test, oldColumn);
            const SuiteResults::Attempt* after = results.latest(test, newColumn);
            addIfApplicable({.test = test,
                             .oldTarget = oldTarget,
                             .newTarget = newTarget,
                             .before = packedCellOf(before, results),
                             .after = packedCellOf(after, results),
                             .remark = before && after ? remarkOn(before->source, after->source) : Remark::None},
                            before != nullptr, after != nullptr, list);
        }
    }
}

} // namespace

EnumNames<Change> enumNames(Change)
{
    static constexpr auto words = std::to_array<EnumName<Change>>({
        {Change::Regressed, u"regressed", u"regressed"},
        {Change::Fixed, u"fixed", u"fixed"},
        {Change::Changed, u"changed", u"changed"},
        {Change::StillFailing, u"still-failing", u"still failing"},
        {Change::StillCorrect, u"still-correct", u"still correct"},
        {Change::NotComparable, u"not-comparable", u"not comparable"},
    });
    return words;
}

EnumNames<Remark> enumNames(Remark)
{
    static constexpr auto words = std::to_array<EnumName<Remark>>({
        {Remark::None, u"", u""},
        {Remark::SourceUnrecorded, u"source-unrecorded", u"source not recorded"},
        {Remark::OtherCommit, u"other-commit", u"another commit of the suite"},
        {Remark::SourcesDiffer, u"sources-differ", u"the sources differ"},
        {Remark::OtherFlags, u"other-flags", u"run with other flags"},
        {Remark::Caution, u"caution", u"a cell has a caution"},
    });
    return words;
}

QList<Toolchain> ComparisonData::toolchains() const
{
    QList<Toolchain> list;
    QSet<const PackedMatrix::Layout*> seen;
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        if (!seen.contains(packedMatrix.layout.get())) {
            seen << packedMatrix.layout.get();
            list << packedMatrix.layout->toolchains;
        }
    }
    std::ranges::transform(results->columns, std::back_inserter(list), &CellKey::toolchain);
    std::ranges::sort(list, precedes);
    list.erase(std::ranges::unique(list).begin(), list.end());
    return list;
}

QStringList ComparisonData::targetsOf(const Toolchain& toolchain) const
{
    QStringList targets;
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        const qsizetype row = packedMatrix.layout->toolchains.indexOf(toolchain);
        for (qsizetype column = 0; row >= 0 && column < packedMatrix.layout->targets.size(); ++column) {
            if (packedMatrix.at(row, column).tile != Tile::NotApplicable) {
                appendOnce(targets, packedMatrix.layout->targets[column]);
            }
        }
    }
    for (const CellKey& cellKey : results->columns) {
        if (cellKey.toolchain == toolchain) {
            appendOnce(targets, cellKey.target);
        }
    }
    return targets;
}

Result<Toolchain> ComparisonData::toolchainNamed(const QString& label) const
{
    QStringList labels;
    for (const Toolchain& toolchain : toolchains()) {
        if (toolchain.label() == label.simplified()) {
            return toolchain;
        }
        labels << toolchain.label();
    }
    return fail(u"No result is of “%1”. The workspace has: %2."_s.arg(label, labels.isEmpty() ? u"none"_s
                                                                                              : labels.join(u", "_s)));
}

Comparison Comparison::of(const ComparisonData& comparisonData, const Pairing& pairing)
{
    Comparison comparison{comparisonData, pairing};
    compareFindings(comparisonData.packedMatrices, pairing, comparison.differences);
    compareTests(*comparisonData.results, pairing, comparison.differences);
    std::ranges::stable_sort(comparison.differences, {}, &Difference::change);
    return comparison;
}

const QString& Comparison::idOf(const Difference& difference) const
{
    return difference.packedMatrix >= 0 ? comparisonData.packedMatrices[difference.packedMatrix].id
                                        : comparisonData.results->tests[difference.test].name;
}

qsizetype Comparison::count(Change change) const
{
    return std::ssize(std::ranges::equal_range(differences, change, {}, &Difference::change));
}

QMap<QString, QList<CellKey>> Comparison::unsettled() const
{
    QMap<QString, QList<CellKey>> cells;
    for (const Difference& pair :
         std::ranges::equal_range(differences, Change::NotComparable, {}, &Difference::change)) {
        if (pair.packedMatrix < 0 || pair.before.tile == Tile::NotApplicable ||
            pair.after.tile == Tile::NotApplicable) {
            continue;
        }
        for (const auto& [packedCell, cellKey] : {std::pair(pair.before, CellKey{pairing.older, pair.oldTarget}),
                                                  {pair.after, CellKey{pairing.newer, pair.newTarget}}}) {
            if (!packedCell.isDecided() || packedCell.source == Source::Older) {
                appendOnce(cells[idOf(pair)], cellKey);
            }
        }
    }
    return cells;
}

} // namespace faultline
