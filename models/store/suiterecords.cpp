#include "models/store/suiterecords.h"

#include "models/store/keys/codec.h"

#include <QTimeZone>

namespace faultline::suiterecords {
namespace {

TestOutcome outcomeIn(const Statement& row, int column)
{
    return fromKey<TestOutcome>(row.text(column)).value_or(TestOutcome::Unresolved);
}

bool agree(const QString& stored, const QString& given)
{
    return stored.isEmpty() || given.isEmpty() || stored == given;
}

} // namespace

QList<SuiteFile> files(Database& database)
{
    QList<SuiteFile> list;
    for (Statement rows = database.query("SELECT id, body FROM suite_file ORDER BY id"); rows.next();) {
        list << decode<SuiteFile>(rows.text(1));
        list.last().id = rows.integer(0);
    }
    return list;
}

Added add(Database& database, const ParsedSuiteFile& report)
{
    const SuiteLabels& given = report.file.labels;
    QList<SuiteFile> known = files(database);
    std::ranges::stable_partition(known, [&](const SuiteFile& file) { return file.labels == given; });
    for (SuiteFile& file : known) {
        if (file.digest == report.file.digest && agree(file.labels.toolchain, given.toolchain) &&
            agree(file.labels.target, given.target)) {
            file.labels = {std::max(file.labels.toolchain, given.toolchain),
                           std::max(file.labels.target, given.target)};
            relabel(database, file);
            return {file};
        }
    }
    SuiteFile file = report.file;
    file.id = database.integer("INSERT INTO suite_file (body) VALUES (?) RETURNING id", encode(file));
    for (const TestAttempt& result : report.results) {
        append(database, file, result);
    }
    return {file, true};
}

void append(Database& database, const SuiteFile& file, const TestAttempt& result)
{
    database.execute("INSERT INTO suite_result VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", file.id, result.suite,
                     result.test, result.compiler, result.target, keyOf(result.outcome),
                     (result.date.isValid() ? result.date : file.imported).toSecsSinceEpoch(), result.source,
                     signatureOf(result), result.spec);
    if (result.log != TestLog()) {
        database.execute("INSERT INTO suite_log VALUES (last_insert_rowid(), ?, ?, ?, ?)", result.log.command,
                         result.log.output, result.log.program, result.log.variant);
    }
}

void relabel(Database& database, const SuiteFile& file)
{
    database.execute("UPDATE suite_file SET body = ? WHERE id = ?", encode(file), file.id);
}

void remove(Database& database, qint64 file)
{
    database.execute("DELETE FROM suite_file WHERE id = ?", file);
}

SuiteResults load(Database& database)
{
    SuiteResultsBuilder builder(files(database));
    for (Statement rows =
             database.query("SELECT id, file, outcome, date, source, suite, test, compiler, target, signature, spec "
                            "FROM suite_result WHERE file IN (SELECT id FROM suite_file)");
         rows.next();) {
        builder.add({.id = rows.integer(0),
                     .file = rows.integer(1),
                     .outcome = outcomeIn(rows, 2),
                     .date = rows.integer(3),
                     .source = rows.text(4)},
                    {rows.text(5), rows.text(6), rows.text(10)}, rows.text(7), rows.text(8), rows.text(9));
    }
    SuiteResults results = builder.finish(rulings(database));
    for (SuiteResults::Bucket& bucket : results.buckets) {
        if (signatureHasMessage(bucket.signature)) {
            bucket.message = messageOfFailure(log(database, results.attempts.at(bucket.newest).id).output);
        }
    }
    return results;
}

QString stamp(Database& database)
{
    return database.texts("SELECT id || body FROM suite_file UNION ALL SELECT body FROM bucket_ruling").join(u'\n');
}

TestLog log(Database& database, qint64 attempt)
{
    Statement row = database.query("SELECT command, output, program, variant FROM suite_log WHERE result = ?", attempt);
    return row.next() ? TestLog{row.text(0), row.text(1), row.text(2), row.text(3)} : TestLog();
}

QList<ParsedSuiteFile> reports(Database& database)
{
    QList<ParsedSuiteFile> list;
    for (const SuiteFile& file : files(database)) {
        list << ParsedSuiteFile{file};
        for (
            Statement rows = database.query(
                "SELECT suite, test, compiler, target, outcome, date, source, id, spec FROM suite_result WHERE file = ? ORDER BY id",
                file.id);
            rows.next();) {
            list.last().results << TestAttempt{
                rows.text(0),       rows.text(1),
                rows.text(2),       rows.text(3),
                outcomeIn(rows, 4), QDateTime::fromSecsSinceEpoch(rows.integer(5), QTimeZone::UTC),
                rows.text(6),       log(database, rows.integer(7)),
                rows.text(8)};
        }
    }
    return list;
}

QList<BucketRuling> rulings(Database& database)
{
    QList<BucketRuling> list;
    for (const QString& body : database.texts("SELECT body FROM bucket_ruling ORDER BY signature")) {
        list << decode<BucketRuling>(body);
    }
    return list;
}

void rule(Database& database, const BucketRuling& ruling)
{
    database.execute("DELETE FROM bucket_ruling WHERE signature = ?", ruling.signature);
    if (!ruling.finding.isEmpty() || !ruling.why.isEmpty()) {
        database.execute("INSERT INTO bucket_ruling VALUES (?, ?)", ruling.signature, encode(ruling));
    }
}

} // namespace faultline::suiterecords
