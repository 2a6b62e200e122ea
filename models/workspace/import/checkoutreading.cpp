#include "models/workspace/import/checkoutreading.h"

#include "models/domain/base/parallel.h"
#include "models/domain/offtarget/importedruns.h"
#include "models/formats/offtarget/checkoutfinding.h"
#include "models/platform/log.h"

#include <QElapsedTimer>

namespace faultline {
namespace {

constexpr Progress::Span readingFiles{0, 30};
constexpr Progress::Span readingFindings{30, 75};
/// Each result takes about 10 kB until it is stored. Further findings are judged while they are stored.
constexpr qsizetype mostJudgedAhead = 5000;

/// Picks findings evenly, so that the other cores have findings to judge for as long as one core stores results.
bool isJudgedAhead(qsizetype index, qsizetype count)
{
    return index * mostJudgedAhead % count < mostJudgedAhead;
}

struct ReadFinding {
    offtarget::Manifest::Part part;
    std::optional<sources::Encoded> encoded;
    std::optional<snapshots::CacheEntry> cacheEntry;
};

snapshots::CacheEntry judgeAlone(StoredFinding finding, const Catalog& catalog, const PackedRows& rows,
                                 const snapshots::Library& library)
{
    QList<RowTable> tables;
    if (std::optional<RowTable> table = RowTable::unpacked(rows.value(finding.imported.caseName()))) {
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
    forEachInParallel(std::ssize(entries), [&](qsizetype index) {
        if (progress.isCancelled()) {
            return;
        }
        // Only the id is kept, so that the entries make room for the results.
        offtarget::FindingReading read =
            offtarget::readFinding(checkout.path, lists, std::exchange(entries[index], {.id = entries[index].id}));
        ReadFinding& result = results[index];
        result.part = read.part;
        if (read.imported) {
            result.encoded = sources::Encoded::of(*read.imported, read.revision);
        }
        if (read.imported && reading.isFirst && isJudgedAhead(index, std::ssize(entries))) {
            result.cacheEntry =
                judgeAlone({.imported = std::move(*read.imported), .origin = checkout, .sourceRevision = read.revision},
                           lists.catalog, changes.rows, reading.basis.library);
        }
        progress.reach(readingFindings, index, std::ssize(entries));
    });
    for (auto&& [entry, result] : std::views::zip(entries, results)) {
        changes.manifest.findings[entry.id] = result.part;
        if (result.encoded) {
            reading.findings << std::move(*result.encoded);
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
