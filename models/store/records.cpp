#include "models/store/records.h"

#include "models/domain/base/sha256.h"
#include "models/store/contents.h"
#include "models/store/journal.h"
#include "models/store/keys/codec.h"
#include "models/store/sources.h"

namespace faultline::records {
namespace {

/// Decodes a catalog. It caches the last one, because all findings of a checkout have the same catalog.
const Catalog& catalogOf(const QByteArray& json)
{
    thread_local std::pair<QByteArray, Catalog> last;
    if (json != last.first) {
        last = {json, json.isEmpty() ? Catalog() : decodeUtf8<Catalog>(json)};
    }
    return last.second;
}

QList<RowTable> unpackedTables(const QList<CompressedRows>& storedTables)
{
    QList<RowTable> tables;
    for (const CompressedRows& stored : storedTables) {
        tables << unpackStoredRows(stored.expanded());
    }
    return tables;
}

/// Returns the case's rows from the source, and then those from each loose row file.
QList<CompressedRows> tablesOfCase(Database& database, const QString& caseName, qint64 source)
{
    QList<CompressedRows> tables;
    const auto add = [&](Statement rows) {
        while (rows.next()) {
            tables << CompressedRows{rows.bytes(0)};
        }
    };
    add(database.query("SELECT packed FROM case_rows WHERE case_name = ? AND source = ?", caseName, source));
    add(database.query("SELECT packed FROM case_rows JOIN source ON source.id = case_rows.source "
                       "WHERE case_name = ? AND kind = ? ORDER BY case_rows.source",
                       caseName, keyOf(SourceKind::Rows)));
    return tables;
}

} // namespace

RowTable unpackStoredRows(const QByteArray& packed)
{
    std::optional<RowTable> table = RowTable::unpacked(packed);
    if (!table) {
        throw StoreError(u"the workspace holds damaged result rows. To keep your decisions, import the checkout into a "
                         u"new workspace, and then import this workspace into that one"_s);
    }
    return std::move(*table);
}

qint64 rowOf(Database& database, const QString& id)
{
    return database.integer("SELECT id FROM finding WHERE name = ?", id);
}

ImportedFinding Record::decodeImported() const
{
    return decoded ? *decoded : decodeUtf8<ImportedFinding>(imported);
}

StoredFinding Record::unpacked(RunDetail detail) const
{
    StoredFinding whole = finding;
    whole.imported = decodeImported();
    addImportedRuns(whole, catalogOf(catalog), unpackedTables(rowTables), detail);
    if (detail == RunDetail::Whole) {
        for (const FurtherCase& further : whole.imported.furtherCases()) {
            addFurtherRuns(whole, catalogOf(catalog), further, unpackedTables(furtherRowTables.value(further.name)));
        }
    }
    return whole;
}

std::optional<Record> fetch(Database& database, const QString& id)
{
    std::optional<Record> stored;
    qint64 source = 0;
    QString caseName;
    const auto rank = [](const Origin& origin) { return rankOf(origin.kind, origin.gone); };
    for (Statement rows =
             database.query("SELECT kind, path, gone, revision, body, catalog, source, case_name FROM fact "
                            "JOIN source ON source.id = fact.source WHERE finding = ? ORDER BY fact.id DESC",
                            rowOf(database, id));
         rows.next();) {
        const Origin origin{fromKey<SourceKind>(rows.text(0)).value_or(SourceKind::Page), rows.text(1),
                            rows.integer(2) != 0};
        if (!stored || rank(origin) > rank(stored->finding.origin)) {
            stored = Record{{.origin = origin, .sourceRevision = rows.text(3)}, rows.bytes(4), {}, rows.bytes(5)};
            source = rows.integer(6);
            caseName = rows.text(7);
        }
    }
    if (!stored) {
        return std::nullopt;
    }

    StoredFinding& finding = stored->finding;
    finding.runs = runs(database, id);
    finding.history = journal::history(database, id);
    if (!finding.history.isEmpty()) {
        finding.decisions = journal::decisions(database, id);
        finding.mergeConflicts = journal::mergeConflicts(database, id);
    } else if (finding.origin.gone && finding.runs.isEmpty()) {
        return std::nullopt;
    } else if (stored->imported.contains(sources::conflictMark)) {
        finding.mergeConflicts = journal::mergeConflicts(database, id);
    }
    if (finding.origin.kind == SourceKind::Own && stored->imported.contains(FileStore::mark)) {
        stored->decoded = decodeFrom<ImportedFinding>(database, QString::fromUtf8(stored->imported));
    }
    stored->rowTables = tablesOfCase(database, caseName, source);
    for (const QString& further : sources::furtherCasesIn(stored->imported)) {
        stored->furtherRowTables[further] = tablesOfCase(database, further, source);
    }
    return stored;
}

bool restsOnOneSource(Database& database, const QString& id)
{
    return database.integer("SELECT (SELECT count(*) FROM fact WHERE finding = ?1) = 1 "
                            "AND NOT EXISTS (SELECT * FROM run WHERE finding = ?1) "
                            "AND NOT EXISTS (SELECT * FROM change WHERE finding = ?1) "
                            "AND NOT EXISTS (SELECT * FROM fact JOIN case_rows USING (case_name) "
                            "WHERE finding = ?1 AND case_rows.source != fact.source)",
                            rowOf(database, id)) != 0;
}

QStringList removedFindings(Database& database)
{
    return database.texts(
        "SELECT name FROM finding JOIN decision ON decision.finding = finding.id WHERE field = ? ORDER BY name",
        keyOf(Field::Removed));
}

void rename(Database& database, const QString& id, const QString& newId)
{
    database.execute("UPDATE fact SET body = json_set(body, '$.id', ?1), case_name = ?1 WHERE finding = ?2", newId,
                     rowOf(database, id));
    database.execute("UPDATE source SET path = ? WHERE kind = ? AND path = ?", newId, keyOf(SourceKind::Own), id);
    database.execute("UPDATE finding SET name = ? WHERE name = ?", newId, id);
}

QList<Run> runs(Database& database, const QString& finding)
{
    QList<Run> list;
    Statement rows = database.query(
        "SELECT body, bytes FROM run JOIN output ON output.id = run.output WHERE finding = ? ORDER BY run.id",
        rowOf(database, finding));
    while (rows.next()) {
        list << decode<Run>(rows.text(0));
        list.last().observation.output = rows.bytes(1);
        list.last().finding = finding; // It may have been renamed.
    }
    // A job that was left running can be collected after a later one, so the runs need sorting.
    std::ranges::stable_sort(list, {}, &Run::started);
    // A job's runs are stored as they end. The order in which they were planned does not depend on which was quicker.
    const auto ofSameJob = [](const Run& one, const Run& next) { return !one.job.isEmpty() && one.job == next.job; };
    for (auto ofJob : list | std::views::chunk_by(ofSameJob)) {
        std::ranges::stable_sort(ofJob, {}, [](const Run& run) { return std::pair(run.id.size(), run.id); });
    }
    return list;
}

bool addRun(Database& database, const Run& run)
{
    const QByteArray digest = sha256Of(run.observation.output);
    database.execute("INSERT INTO output (sha256, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING", digest,
                     run.observation.output);
    database.execute("INSERT INTO run (name, finding, output, body) "
                     "VALUES (?, ?, (SELECT id FROM output WHERE sha256 = ?), ?) ON CONFLICT DO NOTHING",
                     run.id, rowOf(database, run.finding), digest, encode(run));
    return database.integer("SELECT changes()") > 0;
}

QStringList findingsWithRuns(Database& database)
{
    return database.texts("SELECT name FROM finding WHERE id IN (SELECT finding FROM run) ORDER BY name");
}

void addJob(Database& database, const Job& job)
{
    database.execute("INSERT INTO job (name, body) VALUES (?, ?)", job.id, encode(job));
}

void replaceJob(Database& database, const Job& job)
{
    database.execute("UPDATE job SET body = ? WHERE name = ?", encode(job), job.id);
}

void removeJob(Database& database, const QString& id)
{
    database.execute("DELETE FROM job WHERE name = ?", id);
}

QList<Job> jobs(Database& database)
{
    QList<Job> list;
    for (Statement rows = database.query("SELECT body FROM job ORDER BY id"); rows.next();) {
        list << decode<Job>(rows.text(0));
    }
    return list;
}

QList<SavedSearch> savedSearches(Database& database)
{
    QList<SavedSearch> list;
    for (Statement rows = database.query("SELECT name, query FROM saved_search ORDER BY name"); rows.next();) {
        list << SavedSearch{rows.text(0), rows.text(1)};
    }
    return list;
}

void saveSearch(Database& database, const SavedSearch& search)
{
    database.execute("DELETE FROM saved_search WHERE name = ?", search.name);
    if (!search.query.isEmpty()) {
        database.execute("INSERT INTO saved_search (name, query) VALUES (?, ?)", search.name, search.query);
    }
}

qint64 outsideVersion(Database& database)
{
    return database.integer("PRAGMA data_version");
}

} // namespace faultline::records
