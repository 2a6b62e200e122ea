#include "models/store/records.h"

#include "models/domain/comments.h"
#include "models/store/codec.h"
#include "models/store/journal.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace faultline::records {
namespace {

qint64 rowOf(Database& database, const QString& id)
{
    return database.integer("SELECT id FROM finding WHERE name = ?", id);
}

QList<Run> runsOf(Database& database, qint64 finding)
{
    QList<Run> runs;
    Statement rows = database.query(
        "SELECT body, bytes FROM run JOIN output ON output.id = run.output WHERE finding = ? ORDER BY run.id", finding);
    while (rows.next()) {
        runs << decode<Run>(rows.text(0));
        runs.last().observation.output = rows.bytes(1);
    }
    // A job that was left can be collected after a later one.
    std::ranges::stable_sort(runs, {}, &Run::started);
    return runs;
}

} // namespace

QStringList replaceFacts(Database& database, const Origin& origin, const QList<Facts>& facts)
{
    const QString kind = keyOf(origin.kind);
    database.execute("INSERT INTO source (kind, path) VALUES (?, ?) ON CONFLICT DO NOTHING", kind, origin.path);
    const qint64 source = database.integer("SELECT id FROM source WHERE kind = ? AND path = ?", kind, origin.path);

    QStringList left;
    for (Statement rows = database.query(
             "SELECT name FROM fact JOIN finding ON finding.id = fact.finding WHERE source = ? AND NOT gone", source);
         rows.next();) {
        left << rows.text(0);
    }
    database.execute("UPDATE fact SET gone = 1 WHERE source = ?", source);

    for (const Facts& entry : facts) {
        left.removeAll(entry.id);
        database.execute("INSERT INTO finding (name) VALUES (?) ON CONFLICT DO NOTHING", entry.id);
        const qint64 finding = rowOf(database, entry.id);
        const QString body = encode(entry);
        // An older copy that says something else must not come back when this source moves on.
        database.execute(
            "UPDATE fact SET gone = 1 WHERE finding = ? AND body != ? AND source IN (SELECT id FROM source WHERE kind = ?)",
            finding, body, kind);
        database.execute("INSERT OR REPLACE INTO fact (finding, source, body) VALUES (?, ?, ?)", finding, source, body);
        database.execute("INSERT INTO revision (finding, hash, files) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", finding,
                         revisionOf(entry.files, entry.language), encode(entry.files));
    }
    return left;
}

std::optional<Finding> load(Database& database, const QString& id)
{
    const qint64 row = rowOf(database, id);
    std::optional<Finding> finding;
    const auto rank = [](const Origin& origin) { return std::pair(!origin.gone, origin.kind); };
    for (Statement rows =
             database.query("SELECT kind, path, gone, body FROM fact JOIN source ON source.id = fact.source "
                            "WHERE finding = ? ORDER BY fact.id DESC",
                            row);
         rows.next();) {
        const Origin origin{fromKey<SourceKind>(rows.text(0)).value_or(SourceKind::Page), rows.text(1),
                            rows.integer(2) != 0};
        if (!finding || rank(origin) > rank(finding->origin)) {
            finding = Finding{.facts = decode<Facts>(rows.text(3)), .origin = origin};
        }
    }
    if (!finding) {
        return std::nullopt;
    }
    finding->runs = runsOf(database, row);
    finding->decisions = journal::decisions(database, id);
    finding->history = journal::history(database, id);
    if (finding->origin.gone && finding->runs.isEmpty() && finding->history.isEmpty()) {
        return std::nullopt;
    }
    return finding;
}

void addRun(Database& database, const Run& run)
{
    const QByteArray digest = QCryptographicHash::hash(run.observation.output, QCryptographicHash::Sha256);
    database.execute("INSERT INTO output (sha256, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING", digest,
                     run.observation.output);
    database.execute("INSERT INTO run (name, finding, output, body) "
                     "VALUES (?, ?, (SELECT id FROM output WHERE sha256 = ?), ?) ON CONFLICT DO NOTHING",
                     run.id, rowOf(database, run.finding), digest, encode(run));
}

void addJob(Database& database, const Job& job)
{
    database.execute("INSERT INTO job (name, body) VALUES (?, ?)", job.id, encode(job));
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

void setSummary(Database& database, const Finding& finding)
{
    database.execute("INSERT OR REPLACE INTO summary (finding, body, search) VALUES (?, ?, ?)",
                     rowOf(database, finding.id()), encode(summarise(finding)), searchTextOf(finding));
}

void removeSummary(Database& database, const QString& id)
{
    database.execute("DELETE FROM summary WHERE finding = ?", rowOf(database, id));
}

QList<Summary> summaries(Database& database, const QStringList& words)
{
    QList<Summary> list;
    Statement rows = database.query("SELECT body FROM summary JOIN finding ON finding.id = summary.finding "
                                    "WHERE NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(search, value) = 0) "
                                    "ORDER BY name",
                                    QString::fromUtf8(QJsonDocument(QJsonArray::fromStringList(words)).toJson()));
    while (rows.next()) {
        list << decode<Summary>(rows.text(0));
    }
    return list;
}

qint64 outsideVersion(Database& database)
{
    return database.integer("PRAGMA data_version");
}

} // namespace faultline::records
