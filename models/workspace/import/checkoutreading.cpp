#include "models/workspace/import/checkoutreading.h"

#include "models/domain/base/parallel.h"
#include "models/domain/offtarget/importedruns.h"
#include "models/formats/offtarget/checkoutfinding.h"
#include "models/platform/log.h"
#include "models/workspace/sharing/sharedfinding.h"

#include <QElapsedTimer>

namespace faultline {
namespace {

constexpr Progress::Span readingFiles{0, 30};
constexpr Progress::Span readingFindings{30, 75};
/// A cache entry takes about 10 kB until it is stored, so only this many are made ahead.
constexpr qsizetype mostJudgedAhead = 6300;
/// The rest of those take about as long to judge as the rows of 9,000 findings take to store.
constexpr qsizetype mostJudgedWhileReading = 4800;

/// Says when a finding of a first import is judged. One core does all the storing, so some are left for the others.
enum class Judged { WhileReading, WhileStoringRows, WhileStoringCaches };

/// Spreads each kind evenly over the findings, so that there are some to judge at every point.
Judged whenJudged(qsizetype index, qsizetype count)
{
    // This picks so many of `all` at even steps: 2 of 6 are those at 0 and 3.
    const auto isAmong = [](qsizetype picked, qsizetype at, qsizetype all) { return at * picked % all < picked; };
    const qsizetype ahead = std::min(count, mostJudgedAhead);
    if (!isAmong(ahead, index, count)) {
        return Judged::WhileStoringCaches;
    }
    return isAmong(mostJudgedWhileReading, index * ahead / count, ahead) ? Judged::WhileReading
                                                                         : Judged::WhileStoringRows;
}

struct ReadFinding {
    offtarget::Manifest::Part part;
    std::optional<sources::Encoded> encoded;
    std::optional<snapshots::CacheEntry> cacheEntry;
    QList<Run> runs;
    bool hasMarkers = false;
};

snapshots::CacheEntry judgeAlone(StoredFinding finding, const Catalog& catalog, const RowsByCase& rows,
                                 const snapshots::Library& library)
{
    QList<RowTable> tables;
    if (std::optional<RowTable> table = RowTable::unpacked(rows.value(finding.imported.caseName()).expanded())) {
        tables << std::move(*table);
    }
    addImportedRuns(finding, catalog, tables, RunDetail::Rules);
    return snapshots::CacheEntry::of(std::move(finding), library, {});
}

void readListedFindings(const Origin& checkout, offtarget::Lists& lists, offtarget::CheckoutChanges& changes,
                        CheckoutReading& reading, Progress& progress)
{
    std::vector<offtarget::Entry> entries(std::make_move_iterator(lists.entries.begin()),
                                          std::make_move_iterator(lists.entries.end()));
    lists.entries = {};
    std::vector<ReadFinding> results(entries.size());
    std::atomic<qsizetype> done = 0;
    forEachInParallel(std::ssize(entries), [&](qsizetype index) {
        if (progress.isCancelled()) {
            return;
        }
        // Only the id is kept, so that the entries make room for the results.
        sharing::SharedFindingReading read = sharing::readWithSharedFiles(
            checkout.path, lists, std::exchange(entries[index], {.id = entries[index].id}), reading.isFirst);
        ReadFinding& result = results[index];
        result.part = read.part;
        if (read.imported) {
            result.encoded = sources::Encoded::of(*read.imported, read.revision);
            result.runs = read.runs;
            result.hasMarkers = read.imported->shared && read.imported->shared->hasMarkers;
        }
        if (read.imported && reading.isFirst && whenJudged(index, std::ssize(entries)) == Judged::WhileReading) {
            result.cacheEntry =
                judgeAlone({.imported = std::move(*read.imported), .origin = checkout, .sourceRevision = read.revision},
                           lists.catalog, changes.rows, reading.basis.library);
        }
        progress.reach(readingFindings, ++done, std::ssize(entries));
    });
    for (auto&& [index, entry, result] : std::views::zip(std::views::iota(0), entries, results)) {
        changes.manifest.findings[entry.id] = result.part;
        if (result.encoded && reading.isFirst && whenJudged(index, std::ssize(entries)) == Judged::WhileStoringRows) {
            reading.leftToJudge << *result.encoded;
        }
        if (result.encoded) {
            reading.findings << std::move(*result.encoded);
        }
        if (!result.runs.isEmpty()) {
            reading.sharedRuns[entry.id] = result.runs;
        }
        if (result.hasMarkers) {
            reading.conflicted << entry.id;
        }
        if (result.cacheEntry) {
            reading.cacheEntries.emplace(entry.id, std::move(*result.cacheEntry));
        }
    }
}

} // namespace

ImportBasis ImportBasis::of(Database& database, const QList<Input>& inputs)
{
    ImportBasis basis;
    for (const Input& input : inputs) {
        if (input.origin.kind == SourceKind::Checkout) {
            basis.manifests[input.origin.path] = sources::manifest(database, sources::find(database, input.origin));
        }
    }
    if (std::ranges::any_of(basis.manifests, &QByteArray::isEmpty)) {
        basis.library = snapshots::library(database);
    }
    return basis;
}

CheckoutReading CheckoutReading::of(const Origin& checkout, const ImportBasis& basis, Progress& progress)
{
    QElapsedTimer clock;
    clock.start();
    const auto known = offtarget::Manifest::decode(basis.manifests.value(checkout.path));
    CheckoutReading reading{.basis = basis,
                            .changes = offtarget::readChanges(checkout.path, known, progress, readingFiles),
                            .isFirst = known.lists.stamps.isEmpty()};
    if (!reading.changes) {
        logging::record(logging::Category::Imports,
                        u"The lists of the checkout %1 cannot be read."_s.arg(logging::hidden(checkout.path)));
        return reading;
    }
    if (std::optional<offtarget::Lists>& lists = reading.changes->lists) {
        readListedFindings(checkout, *lists, *reading.changes, reading, progress);
    }
    logging::record(logging::Category::Imports, u"Read %1 and %2 of the checkout %3 in %4 ms."_s.arg(
                                                    counted(reading.changes->rowFiles.size(), u"row file"),
                                                    counted(reading.findings.size(), u"finding"),
                                                    logging::hidden(checkout.path), QString::number(clock.elapsed())));
    return reading;
}

snapshots::CacheEntries CheckoutReading::judgeDuring(const Origin& checkout, const std::function<void()>& store,
                                                     const Progress& progress) const
{
    std::vector<snapshots::CacheEntry> results(leftToJudge.size());
    forEachInParallel(
        leftToJudge.size(),
        [&](qsizetype index) {
            if (!progress.isCancelled()) {
                results[index] = judgeAlone({.imported = leftToJudge[index].decoded(),
                                             .origin = checkout,
                                             .sourceRevision = leftToJudge[index].revision},
                                            changes->lists->catalog, changes->rows, basis.library);
            }
        },
        store);
    snapshots::CacheEntries entries = cacheEntries;
    for (auto&& [finding, result] : std::views::zip(leftToJudge, results)) {
        entries.emplace(finding.id, std::move(result));
    }
    return progress.isCancelled() ? snapshots::CacheEntries() : entries;
}

Inputs readCheckouts(Inputs inputs, const ImportBasis& basis, Progress& progress)
{
    for (Input& input : inputs.good) {
        if (input.origin.kind == SourceKind::Checkout && !input.reading) {
            input.reading = std::make_shared<const CheckoutReading>(CheckoutReading::of(input.origin, basis, progress));
        }
    }
    return inputs;
}

} // namespace faultline
