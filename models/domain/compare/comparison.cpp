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

/// Returns the change of a finding or test over all its targets. Good news needs every target that could contradict it.
Change changeOverall(std::span<const Difference> pairs)
{
    const auto any = [pairs](auto condition) { return std::ranges::any_of(pairs, condition); };
    const auto has = [pairs](Change change) { return std::ranges::contains(pairs, change, &Difference::change); };
    if (has(Change::Regressed)) {
        return Change::Regressed;
    }
    if (has(Change::Changed)) {
        return Change::Changed;
    }
    if (any([](const Difference& pair) { return pair.after.fails(); })) {
        return has(Change::StillFailing) || has(Change::Fixed) ? Change::StillFailing : Change::NotComparable;
    }
    if (any([](const Difference& pair) {
            return (pair.before.fails() && pair.change != Change::Fixed) ||
                   pair.after.doubt == PackedCell::Doubt::MayHideBug;
        })) {
        return Change::NotComparable;
    }
    if (has(Change::Fixed)) {
        return Change::Fixed;
    }
    const bool lostPass =
        any([](const Difference& pair) { return pair.before.isDecided() && pair.change == Change::NotComparable; });
    return has(Change::StillCorrect) && !lostPass ? Change::StillCorrect : Change::NotComparable;
}

/// Classifies the pair and adds it to the comparison, unless neither side ran.
void addIfRun(Difference pair, Comparison& comparison)
{
    if (pair.before.ran() || pair.after.ran()) {
        if (!pair.before.isDecided() || !pair.after.isDecided()) {
            pair.remark = Remark::None;
        }
        pair.change = changeOf(pair);
        comparison.differences << pair;
    }
}

/// Adds and counts the row of the differences from `row.first` on. Returns false if there are none.
bool addRow(Comparison::Row row, Comparison& comparison)
{
    row.size = quint16(comparison.differences.size() - row.first);
    if (row.size == 0) {
        return false;
    }
    const std::span<const Difference> pairs = comparison.differencesOf(row);
    row.change = changeOverall(pairs);
    comparison.rows << row;
    ChangeTally& tally = comparison.tally;
    if (row.isApart) {
        tally.apart += row.count();
        return true;
    }
    tally.changes.at(std::size_t(row.change)) += row.count();
    const auto has = [pairs](Tile tile) {
        return std::ranges::any_of(pairs, [tile](const Difference& pair) { return pair.after.tile == tile; });
    };
    if (has(Tile::FailsLike) || has(Tile::FailsDifferently)) {
        tally.failing += row.count();
    } else if (has(Tile::Correct) && !has(Tile::Doubt)) {
        tally.correct += row.count();
    }
    return true;
}

/// Returns the index of this pair in `Comparison::targets`, and adds it if it is new.
quint16 indexOfTargets(const QString& older, const QString& newer, Comparison& comparison)
{
    const qsizetype index = std::ranges::find_if(comparison.targets,
                                                 [&](const Comparison::Targets& known) {
                                                     return known.older == older && known.newer == newer;
                                                 }) -
                            comparison.targets.begin();
    if (index == comparison.targets.size()) {
        const QList<CellKey>& columns = comparison.comparisonData.results->columns;
        comparison.targets << Comparison::Targets{older, newer,
                                                  columns.indexOf(CellKey{comparison.pairing.older, older}),
                                                  columns.indexOf(CellKey{comparison.pairing.newer, newer})};
    }
    return quint16(index);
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

void compareFinding(int index, Comparison& comparison)
{
    const Pairing& pairing = comparison.pairing;
    const PackedMatrix& packedMatrix = std::as_const(comparison.comparisonData.packedMatrices)[index];
    const bool paired = !pairing.oldTarget.isEmpty();
    const QStringList& targets = packedMatrix.layout->targets;
    const qsizetype oldRow = packedMatrix.layout->toolchains.indexOf(pairing.older);
    const qsizetype newRow = packedMatrix.layout->toolchains.indexOf(pairing.newer);
    const Comparison::Row row{.packedMatrix = index,
                              .first = int(comparison.differences.size()),
                              .isApart = packedMatrix.apart != PackedMatrix::Apart::No};
    bool applies = targets.isEmpty();
    for (qsizetype column = 0; column < (paired ? 1 : targets.size()); ++column) {
        const qsizetype oldColumn = paired ? targets.indexOf(pairing.oldTarget) : column;
        const qsizetype newColumn = paired ? targets.indexOf(pairing.newTarget) : column;
        Difference pair{.targets = paired ? indexOfTargets(pairing.oldTarget, pairing.newTarget, comparison)
                                          : indexOfTargets(targets[column], targets[column], comparison),
                        .before = packedMatrix.at(oldRow, oldColumn),
                        .after = packedMatrix.at(newRow, newColumn)};
        pair.remark = remarkOn(pair.before, pair.after, !pairing.crossesFamilies() && oldColumn == newColumn);
        applies |= pair.after.tile != Tile::NotApplicable;
        addIfRun(pair, comparison);
    }
    if (!addRow(row, comparison) && applies && !row.isApart) {
        comparison.neverRun << index;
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

/// Packs a test's result. `failures` holds the letter for the failure of each bucket.
PackedCell packedCellOf(const SuiteResults::Attempt* attempt, const SuiteResults& results, const QByteArray& failures)
{
    if (!attempt) {
        return {};
    }
    return {.tile = results.tileOf(*attempt),
            .failure = attempt->bucket >= 0 ? failures[attempt->bucket] : '.',
            .envs = '1',
            .doubt =
                attempt->outcome == TestOutcome::FlakyPass ? PackedCell::Doubt::MayHideBug : PackedCell::Doubt::None};
}

/// Returns the pairs of targets on which tests are compared, as indexes into `Comparison::targets`.
QList<quint16> targetsOfTests(Comparison& comparison)
{
    const Pairing& pairing = comparison.pairing;
    if (!pairing.oldTarget.isEmpty()) {
        return {indexOfTargets(pairing.oldTarget, pairing.newTarget, comparison)};
    }
    QStringList older;
    QStringList newer;
    for (const CellKey& cellKey : comparison.comparisonData.results->columns) {
        if (cellKey.toolchain == pairing.older) {
            older << cellKey.target;
        }
        if (cellKey.toolchain == pairing.newer) {
            newer << cellKey.target;
        }
    }
    const auto wasRunHere = [&](const Toolchain& toolchain) {
        return std::ranges::any_of(comparison.comparisonData.results->files, [&](const SuiteFile& file) {
            return file.origin && file.origin->cellKey.toolchain == toolchain;
        });
    };
    // A result file often names its target after the day's test system. The targets of Faultline's own runs are
    // hardware, so two of those are never paired in this way: a pass on a CPU would seem to fix a GPU's bug.
    if (older.size() == 1 && newer.size() == 1 && !(wasRunHere(pairing.older) && wasRunHere(pairing.newer))) {
        return {indexOfTargets(older.first(), newer.first(), comparison)};
    }
    QList<quint16> indexes;
    for (const QString& target : older + newer) {
        appendOnce(indexes, indexOfTargets(target, target, comparison));
    }
    return indexes;
}

void compareTests(Comparison& comparison)
{
    const SuiteResults& results = *comparison.comparisonData.results;
    const QList<quint16> indexes = targetsOfTests(comparison);
    QByteArray failures;
    for (const SuiteResults::Bucket& bucket : results.buckets) {
        failures += kindOfBucket(bucket).transform(failureClass).value_or('.');
    }
    comparison.rows.reserve(comparison.rows.size() + results.tests.size());
    comparison.differences.reserve(comparison.differences.size() + results.tests.size());
    for (int test = 0; test < results.tests.size(); ++test) {
        const Comparison::Row row{.test = test, .first = int(comparison.differences.size())};
        for (const quint16 index : indexes) {
            const SuiteResults::Attempt* before = comparison.attemptBefore(row, {index});
            const SuiteResults::Attempt* after = comparison.attemptAfter(row, {index});
            addIfRun({.targets = index,
                      .before = packedCellOf(before, results, failures),
                      .after = packedCellOf(after, results, failures),
                      .remark = before && after ? remarkOn(before->source, after->source) : Remark::None},
                     comparison);
        }
        addRow(row, comparison);
    }
}

} // namespace

EnumNames<Remark> enumNames(Remark)
{
    static constexpr auto words = std::to_array<EnumName<Remark>>({
        {Remark::None, u"", u""},
        {Remark::SourceUnrecorded, u"source-unrecorded", u"source not recorded"},
        {Remark::OtherCommit, u"other-commit", u"another commit of the suite"},
        {Remark::SourcesDiffer, u"sources-differ", u"the sources differ"},
        {Remark::OtherFlags, u"other-flags", u"run with other flags"},
        {Remark::Caution, u"caution", u"a cell has a warning"},
    });
    return words;
}

Comparison Comparison::of(const ComparisonData& comparisonData, const Pairing& pairing)
{
    Comparison comparison{.comparisonData = comparisonData, .pairing = pairing, .tally = {pairing}};
    for (int index = 0; index < comparisonData.packedMatrices.size(); ++index) {
        compareFinding(index, comparison);
    }
    compareTests(comparison);
    // `first` keeps the rows in their order without the memory that a stable sort would take.
    std::ranges::sort(comparison.rows, {},
                      [](const Row& row) { return std::tuple(row.isApart, row.change, row.first); });
    return comparison;
}

QStringList Comparison::gapsInSuites() const
{
    QStringList sentences;
    if (comparisonData.withUnfinishedSuite.contains(pairing.newer)) {
        sentences << u"A test suite has not finished with %1: collect, resubmit or forget its job."_s.arg(
            pairing.newer.label());
    }
    const SuiteResults& results = *comparisonData.results;
    for (const SuiteFile& file : results.files | std::views::filter(&SuiteFile::isPartial)) {
        if (std::ranges::any_of(results.cells, [&](int latest) {
                return latest >= 0 && results.attempts[latest].file == file.id &&
                       results.columns[results.attempts[latest].column].toolchain == pairing.newer;
            })) {
            appendOnce(sentences, u"%1 does not list all the results of its run."_s.arg(file.path.section(u'/', -1)));
        }
    }
    return sentences;
}

const QString& Comparison::idOf(const Row& row) const
{
    return row.test < 0 ? comparisonData.packedMatrices[row.packedMatrix].id
                        : comparisonData.results->tests[row.test].name;
}

std::span<const Difference> Comparison::differencesOf(const Row& row) const
{
    return std::span(differences).subspan(row.first, row.size);
}

const Difference& Comparison::leadOf(const Row& row) const
{
    return *std::ranges::min_element(differencesOf(row), {}, [&row](const Difference& pair) {
        return std::tuple(pair.change != row.change, !pair.after.fails(), !pair.before.fails(), !pair.after.ran(),
                          severityOf(pair.after.fails() ? pair.after.failure : pair.before.failure));
    });
}

QStringList Comparison::leadTargetsOf(const Row& row) const
{
    const Difference& lead = leadOf(row);
    QStringList labels;
    for (const Difference& pair : differencesOf(row)) {
        if (pair.change == lead.change && pair.before.tile == lead.before.tile && pair.after.tile == lead.after.tile) {
            labels << targets[pair.targets].label();
        }
    }
    return labels;
}

const SuiteResults::Attempt* Comparison::attemptBefore(const Row& row, const Difference& pair) const
{
    return row.test < 0 ? nullptr : comparisonData.results->latest(row.test, targets[pair.targets].oldColumn);
}

const SuiteResults::Attempt* Comparison::attemptAfter(const Row& row, const Difference& pair) const
{
    return row.test < 0 ? nullptr : comparisonData.results->latest(row.test, targets[pair.targets].newColumn);
}

bool Comparison::matches(const Row& row, const QStringList& words) const
{
    const SuiteResults& results = *comparisonData.results;
    return std::ranges::all_of(words, [&](const QString& word) {
        const auto isIn = [&word](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
        const auto isInMessage = [&](const SuiteResults::Attempt* attempt) {
            return attempt && attempt->bucket >= 0 && isIn(results.buckets[attempt->bucket].message);
        };
        return isIn(idOf(row)) ||
               isIn(row.test < 0 ? comparisonData.packedMatrices[row.packedMatrix].title
                                 : results.tests[row.test].suite) ||
               std::ranges::any_of(differencesOf(row), [&](const Difference& pair) {
                   return isIn(targets[pair.targets].newer) || isInMessage(attemptAfter(row, pair)) ||
                          isInMessage(attemptBefore(row, pair));
               });
    });
}

QMap<QString, QList<CellKey>> Comparison::unsettled() const
{
    QMap<QString, QList<CellKey>> cells;
    const auto addIfOpen = [&](const Row& row, const PackedCell& packedCell, const CellKey& cellKey) {
        if (!cellKey.toolchain.family.isEmpty() && (!packedCell.isDecided() || packedCell.source == Source::Older)) {
            appendOnce(cells[idOf(row)], cellKey);
        }
    };
    for (const Row& row : rows) {
        if (row.test >= 0 || row.isApart) {
            continue;
        }
        for (const Difference& pair : differencesOf(row)) {
            if (pair.change == Change::NotComparable && pair.before.tile != Tile::NotApplicable &&
                pair.after.tile != Tile::NotApplicable) {
                addIfOpen(row, pair.before, {pairing.older, targets[pair.targets].older});
                addIfOpen(row, pair.after, {pairing.newer, targets[pair.targets].newer});
            }
        }
    }
    return cells;
}

QList<ChangeTally> talliesOf(const ComparisonData& comparisonData, const QString& family)
{
    const QList<Toolchain> tested = comparisonData.testedToolchains();
    QList<ChangeTally> tallies;
    for (const Toolchain& toolchain : tested) {
        if (toolchain.family == family) {
            tallies << Comparison::of(comparisonData, {releaseBefore(toolchain, tested), toolchain}).tally;
        }
    }
    return tallies;
}

} // namespace faultline
