#include "models/workspace/snapshots.h"

#include "models/domain/base/pipeline.h"
#include "models/domain/finding/derive.h"
#include "models/domain/workflow/news.h"
#include "models/store/newsrecords.h"
#include "models/store/packedmatrices.h"
#include "models/store/records.h"
#include "models/store/searchindex.h"
#include "models/store/specifications.h"
#include "models/store/summaries.h"
#include "models/workspace/machines.h"

namespace faultline::snapshots {
namespace {

constexpr qsizetype findingsInBatch = 64;
constexpr qsizetype documentsAtOnce = 1000;

std::optional<FindingFields> valuesOf(Database& database, const QString& id)
{
    return records::fetch(database, id).transform([](const records::Record& record) {
        return overlay(record.decodeImported().values, record.finding.decisions);
    });
}

/// Returns the root of the finding's defect, then the findings that lead to it through same-as.
QStringList defectOf(Database& database, const QString& id)
{
    QStringList chain{id};
    for (QString next = summaries::sameAsOf(database, id); !next.isEmpty() && !chain.contains(next);
         next = summaries::sameAsOf(database, next)) {
        chain << next;
    }
    QStringList defect{chain.last()};
    for (qsizetype index = 0; index < defect.size(); ++index) {
        for (const QString& member : summaries::membersOf(database, defect.at(index))) {
            appendOnce(defect, member);
        }
    }
    return defect;
}

QList<Citation> borrowedCitations(Database& database, const QStringList& others)
{
    for (const QString& other : others) {
        QList<Citation> citations = valuesOf(database, other).value_or(FindingFields()).citations;
        citations.removeIf(isFromRuling);
        for (Citation& citation : citations) {
            citation.borrowedFrom = other;
        }
        if (!citations.isEmpty()) {
            return citations;
        }
    }
    return {};
}

/// Compares a finding's new cache entry with those that are still stored.
QList<NewsItem> newsIn(Database& database, const Summary& before, const CacheEntry& after)
{
    QList<NewsItem> items = news::between(before, after.summary);
    const std::optional<PackedMatrix> old =
        before.tiles == after.summary.tiles ? std::nullopt : packedmatrices::of(database, before.id);
    if (!old || !after.packedMatrix) {
        return items;
    }
    const PackedMatrix::Layout& was = *old->layout;
    const PackedMatrix::Layout& now = *after.packedMatrix->layout;
    PackedMatrix::Layout both = now;
    for (const Toolchain& toolchain : was.toolchains) {
        appendOnce(both.toolchains, toolchain);
    }
    both.targets << was.targets;
    both.targets.removeDuplicates();
    for (const Toolchain& toolchain : std::as_const(both.toolchains)) {
        for (const QString& target : std::as_const(both.targets)) {
            if (const std::optional<NewsItem> item = news::ofCell(
                    {toolchain, target}, old->at(was.toolchains.indexOf(toolchain), was.targets.indexOf(target)).tile,
                    after.packedMatrix->at(now.toolchains.indexOf(toolchain), now.targets.indexOf(target)).tile)) {
                items << *item;
            }
        }
    }
    return items;
}

bool rewriteCaches(Database& database, const QStringList& ids, const QList<Machine>& machines, Progress& progress,
                   Progress::Span span, const Compare& compare, const CacheEntries& ready)
{
    if (ids.isEmpty()) {
        return true;
    }
    const Library specifications = library(database);
    QList<searchindex::Document> documents;
    const bool whole = pipeline(
        ids.size(), findingsInBatch,
        [&](qsizetype index) {
            return std::pair(index, ready.contains(ids[index]) ? std::nullopt : records::fetch(database, ids[index]));
        },
        [&](const std::pair<qsizetype, std::optional<records::Record>>& fetched) -> std::optional<CacheEntry> {
            const auto& [index, record] = fetched;
            if (record && std::ranges::contains(record->finding.decisions, Field::Removed, &Decision::field)) {
                return std::nullopt;
            }
            if (record) {
                return CacheEntry::of(record->unpacked(RunDetail::Rules), specifications, machines);
            }
            const auto entry = ready.constFind(ids[index]);
            return entry == ready.cend() ? std::nullopt : std::optional(*entry);
        },
        [&](qsizetype index, const std::optional<CacheEntry>& result) {
            const QString& id = ids[index];
            const std::optional<Summary> before = summaries::of(database, id);
            const QList<NewsItem> items =
                compare && before && result ? newsIn(database, *before, *result) : QList<NewsItem>();
            if (result) {
                summaries::put(database, result->summary);
            } else {
                summaries::remove(database, id);
            }
            packedmatrices::put(database, id, result ? result->packedMatrix : std::nullopt);
            documents << searchindex::Document{records::rowOf(database, id), result ? result->words : QByteArray(),
                                               !before};
            if (documents.size() == documentsAtOnce) {
                searchindex::put(database, std::exchange(documents, {}));
            }
            if (compare) {
                compare({id, before, result.transform([](const CacheEntry& done) { return done.summary; }), items});
            }
            progress.reach(span, index, ids.size());
            return !progress.isCancelled();
        });
    searchindex::put(database, documents);
    return whole;
}

/// Rebuilds the cache entries that were made with other rules or another machines file.
void catchUp(Database& database, const machines::Configured& configured)
{
    const summaries::Stamp stored = summaries::stamp(database);
    const summaries::Stamp wanted{rulesVersion, configured.digest};
    if (stored == wanted) {
        return;
    }
    // A machines file with a mistake in it must not bring stale runs back. Everything is rebuilt once it is fixed.
    if (stored.rules == wanted.rules && !configured.error.isEmpty()) {
        summaries::setStamp(database, {rulesVersion, u"unreadable"_s});
        return;
    }
    Progress unwatched;
    rewriteCaches(database,
                  stored.rules == wanted.rules ? records::findingsWithRuns(database) : summaries::ids(database),
                  configured.machines, unwatched, {}, {}, {});
    summaries::setStamp(database, wanted);
}

} // namespace

Library library(Database& database)
{
    Library all;
    for (const QString& label : specifications::labels(database)) {
        all[label] = specifications::load(database, label);
    }
    return all;
}

CacheEntry CacheEntry::of(StoredFinding stored, const Library& library, const QList<Machine>& machines)
{
    // Without borrowed citations, a summary depends on no other finding.
    const DerivedFinding finding =
        derive(std::move(stored), {machines, [&](const QString& label) { return library[label]; }});
    return {summarise(finding), searchindex::wordsIn(searchTextOf(finding)),
            finding.imported.hidden ? std::nullopt : std::optional(PackedMatrix::of(finding))};
}

QList<Link> sameAsChain(Database& database, QString id)
{
    QList<Link> chain;
    while (!id.isEmpty() && !std::ranges::contains(chain, id, &Link::id)) {
        const std::optional<FindingFields> values = valuesOf(database, id);
        if (!values || values->removed) {
            break;
        }
        chain << Link{id, *values};
        id = values->sameAs;
    }
    return chain;
}

std::optional<Finding> load(Database& database, const QString& id)
{
    return records::fetch(database, id).transform([&](const records::Record& stored) {
        StoredFinding finding = stored.unpacked(RunDetail::Whole);
        finding.news = newsrecords::of(database, id);
        QStringList others = defectOf(database, id);
        others.removeAll(id);
        DeriveContext context{
            .specification = [&](const QString& label) { return specifications::load(database, label); }};
        if (!stored.finding.runs.isEmpty()) {
            context.machines = machines::configured().machines;
        }
        if (finding.imported.values.citations.isEmpty()) {
            context.borrowedCitations = borrowedCitations(database, others);
        }
        return withDetails(derive(std::move(finding), context), others);
    });
}

bool cachesAreCurrent(Database& database)
{
    const summaries::Stamp stored = summaries::stamp(database);
    const machines::Configured configured = machines::configured();
    return stored.rules == rulesVersion && (stored.machines == configured.digest || !configured.error.isEmpty() ||
                                            records::findingsWithRuns(database).isEmpty());
}

bool resummarise(Database& database, const QStringList& ids, Progress& progress, Progress::Span span,
                 const Compare& compare, const CacheEntries& ready)
{
    const machines::Configured configured = machines::configured();
    const bool whole = rewriteCaches(database, ids, configured.machines, progress, span, compare, ready);
    catchUp(database, configured);
    return whole;
}

void resummarise(Database& database, const QStringList& ids, const Compare& compare)
{
    Progress unwatched;
    resummarise(database, ids, unwatched, {}, compare, {});
}

} // namespace faultline::snapshots
