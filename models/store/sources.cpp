#include "models/store/sources.h"

#include "models/store/keys/codec.h"
#include "models/store/records.h"

namespace faultline::sources {
namespace {

/// An encoded `ImportedFinding` contains this text if it has a further case. Inside a JSON string, its quotes would be
/// escaped.
constexpr QByteArrayView furtherCasesMark = R"("further_cases":[{)";

} // namespace

Id find(Database& database, const Origin& origin)
{
    return database.integer("SELECT id FROM source WHERE kind = ? AND path = ?", keyOf(origin.kind), origin.path);
}

Source enter(Database& database, const Origin& origin)
{
    database.execute("INSERT INTO source (kind, path) VALUES (?, ?) ON CONFLICT DO NOTHING", keyOf(origin.kind),
                     origin.path);
    return {find(database, origin), origin};
}

QList<Source> all(Database& database)
{
    QList<Source> list;
    for (Statement found = database.query("SELECT id, kind, path FROM source ORDER BY id"); found.next();) {
        list << Source{found.integer(0),
                       {fromKey<SourceKind>(found.text(1)).value_or(SourceKind::Page), found.text(2)}};
    }
    return list;
}

void move(Database& database, Id source, const QString& path)
{
    database.execute("UPDATE source SET path = ? WHERE id = ?", path, source);
}

void setCatalog(Database& database, Id source, const Catalog& catalog)
{
    database.execute("UPDATE source SET catalog = ? WHERE id = ?", encode(catalog), source);
}

Catalog catalog(Database& database, Id source)
{
    const QStringList found = database.texts("SELECT catalog FROM source WHERE id = ? AND catalog != ''", source);
    return found.isEmpty() ? Catalog() : decode<Catalog>(found.first());
}

void setManifest(Database& database, Id source, const QByteArray& bytes)
{
    database.execute("INSERT OR REPLACE INTO manifest (source, bytes) VALUES (?, ?)", source, bytes);
}

QByteArray manifest(Database& database, Id source)
{
    Statement found = database.query("SELECT bytes FROM manifest WHERE source = ?", source);
    return found.next() ? found.bytes(0) : QByteArray();
}

Encoded Encoded::of(const ImportedFinding& imported, const QString& revision, FileStore* store)
{
    Encoded encoded{imported.id, imported.caseName(), revision, encodeUtf8(imported, store)};
    encoded.body.squeeze(); // An import holds thousands of these at once.
    return encoded;
}

ImportedFinding Encoded::decoded() const
{
    return decodeUtf8<ImportedFinding>(body);
}

QByteArray encodedFinding(Database& database, Id source, const QString& finding)
{
    Statement found = database.query("SELECT body FROM fact WHERE finding = ? AND source = ?",
                                     records::rowOf(database, finding), source);
    return found.next() ? found.bytes(0) : QByteArray();
}

void putFinding(Database& database, const Source& source, const Encoded& imported)
{
    database.execute("INSERT INTO finding (name) VALUES (?) ON CONFLICT DO NOTHING", imported.id);
    const qint64 finding = records::rowOf(database, imported.id);
    // The revision names `ImportedFinding::program`, which has the case's program in place of the first file's text.
    database.execute(
        "INSERT INTO revision (finding, hash, files) SELECT finding, revision, json_replace(body -> '$.files', "
        "'$[0].text', coalesce(nullif(body ->> '$.checkout.case_program', ''), body ->> '$.files[0].text')) FROM fact "
        "WHERE finding = ? AND source = ? AND revision != ? ON CONFLICT DO NOTHING",
        finding, source.id, imported.revision);
    // INSERT OR REPLACE would copy each page that it changes to a statement journal.
    database.execute("DELETE FROM fact WHERE finding = ? AND source = ?", finding, source.id);
    database.execute("INSERT INTO fact (finding, source, case_name, revision, body) "
                     "VALUES (?, ?, ?, ?, CAST(? AS TEXT))",
                     finding, source.id, imported.caseName, imported.revision, imported.body);
}

QStringList supersedeOthers(Database& database, const Source& source, const QString& finding)
{
    const qint64 row = records::rowOf(database, finding);
    QList<Id> others;
    for (Statement found = database.query("SELECT source FROM fact JOIN source ON source.id = fact.source "
                                          "WHERE finding = ? AND source != ? AND kind = ?",
                                          row, source.id, keyOf(source.origin.kind));
         found.next();) {
        others << found.integer(0);
    }
    QStringList unfollowed;
    for (const Id other : std::as_const(others)) {
        database.execute("UPDATE fact SET gone = 1 WHERE finding = ?1 AND source = ?2 "
                         "AND body != (SELECT body FROM fact WHERE finding = ?1 AND source = ?3)",
                         row, other, source.id);
        unfollowed << database.texts(
            "DELETE FROM manifest WHERE source = ?1 RETURNING (SELECT path FROM source WHERE id = ?1)", other);
    }
    return unfollowed;
}

bool hasFindings(Database& database, Id source)
{
    return database.integer("SELECT EXISTS (SELECT * FROM fact WHERE source = ?)", source) != 0;
}

QStringList findingsOf(Database& database, Id source)
{
    return database.texts(
        "SELECT name FROM fact JOIN finding ON finding.id = fact.finding WHERE source = ? AND NOT gone "
        "ORDER BY fact.id",
        source);
}

void markGone(Database& database, Id source, const QString& finding)
{
    database.execute("UPDATE fact SET gone = 1 WHERE finding = ? AND source = ?", records::rowOf(database, finding),
                     source);
}

QStringList ownFindings(Database& database, bool gone)
{
    return database.texts("SELECT name FROM source JOIN finding ON name = path "
                          "JOIN fact ON fact.finding = finding.id AND fact.source = source.id "
                          "WHERE kind = ? AND gone = ? ORDER BY name",
                          keyOf(SourceKind::Own), qint64(gone));
}

QStringList followedPaths(Database& database)
{
    return database.texts("SELECT path FROM source WHERE id IN (SELECT source FROM manifest)");
}

QByteArray lastSharedRecord(Database& database, const QString& finding)
{
    Statement found = database.query("SELECT body FROM fact JOIN source ON source.id = fact.source "
                                     "WHERE finding = ? AND kind = ? ORDER BY fact.id DESC",
                                     records::rowOf(database, finding), keyOf(SourceKind::Checkout));
    return found.next() ? found.bytes(0) : QByteArray();
}

QStringList findingsWithLiveSharedFiles(Database& database)
{
    return database.texts("SELECT DISTINCT name FROM fact JOIN finding ON finding.id = fact.finding "
                          "WHERE NOT gone AND (instr(body, ?) OR instr(body, ?))",
                          QString::fromUtf8(conflictMark), uR"("takes_runs":true)"_s);
}

QStringList findingsWithConflictsFrom(Database& database, const QString& folder)
{
    return database.texts(
        "SELECT DISTINCT name FROM rival JOIN finding ON finding.id = rival.finding WHERE instr(origin, ?) = 1",
        folder);
}

void dropConflictsFrom(Database& database, const QString& finding, const QString& path)
{
    database.execute("DELETE FROM rival WHERE finding = ? AND origin = ?", records::rowOf(database, finding), path);
}

QStringList casesOf(Database& database, Id source)
{
    return database.texts("SELECT case_name FROM case_rows WHERE source = ? ORDER BY case_name", source);
}

QByteArray rows(Database& database, Id source, const QString& caseName)
{
    Statement found =
        database.query("SELECT packed FROM case_rows WHERE case_name = ? AND source = ?", caseName, source);
    if (!found.next()) {
        return {};
    }
    // `setRows` stores no empty value, so one is damage. It must fail to unpack, and not pass for a case without rows.
    const QByteArray bytes = found.bytes(0);
    return bytes.isEmpty() ? QByteArray(1, '\0') : CompressedRows{bytes}.expanded();
}

void setRows(Database& database, Id source, const QString& caseName, const CompressedRows& rows)
{
    database.execute("DELETE FROM case_rows WHERE case_name = ? AND source = ?", caseName, source);
    if (!rows.bytes.isEmpty()) {
        database.execute("INSERT INTO case_rows (case_name, source, packed) VALUES (?, ?, ?)", caseName, source,
                         rows.bytes);
    }
}

QStringList findingsWithCase(Database& database, const QString& caseName)
{
    return database.texts(
        "SELECT DISTINCT name FROM fact JOIN finding ON finding.id = fact.finding WHERE case_name = ?", caseName);
}

QMap<QString, QString> findingsOfFurtherCases(Database& database)
{
    QMap<QString, QString> findings;
    for (Statement found = database.query(
             "SELECT name, body FROM fact JOIN finding ON finding.id = fact.finding WHERE instr(body, ?)",
             QString::fromUtf8(furtherCasesMark));
         found.next();) {
        for (const QString& caseName : furtherCasesIn(found.bytes(1))) {
            findings[caseName] = found.text(0);
        }
    }
    return findings;
}

QStringList furtherCasesIn(const QByteArray& imported)
{
    QStringList names;
    if (imported.contains(furtherCasesMark)) {
        std::ranges::transform(decodeUtf8<ImportedFinding>(imported).furtherCases(), std::back_inserter(names),
                               &FurtherCase::name);
    }
    return names;
}

} // namespace faultline::sources
