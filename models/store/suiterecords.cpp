#include "models/store/suiterecords.h"

#include "models/domain/base/pipeline.h"
#include "models/store/keys/codec.h"

#include <QTimeZone>

#include <ranges>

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

/// Returns true if two files read as the same run.
bool areAlike(const SuiteFile& stored, const SuiteFile& given)
{
    if (stored.origin || given.origin) {
        return stored.origin && given.origin && stored.digest == given.digest &&
               stored.origin->cellKey == given.origin->cellKey;
    }
    if (!stored.textDigest.isEmpty() && stored.textDigest == given.textDigest) {
        return true;
    }
    const bool areTextsKnown = !stored.textDigest.isEmpty() && !given.textDigest.isEmpty();
    return stored.digest == given.digest && stored.lacksVersion == given.lacksVersion &&
           (given.isDated || !areTextsKnown);
}

bool haveSameLabels(const SuiteFile& stored, const SuiteFile& given)
{
    return agree(stored.labels.toolchain, given.labels.toolchain) && agree(stored.labels.target, given.labels.target);
}

/// Returns true if `given` was written after another file had replaced results of its `twin`. Nothing inside a file
/// without dates or timings tells Wednesday's failure from Monday's, and it must not lose to Tuesday's pass.
bool isLaterRun(Database& database, const SuiteFile& given, const SuiteFile& twin, const QList<SuiteFile>& known)
{
    return !given.isDated && given.written.isValid() && std::ranges::any_of(known, [&](const SuiteFile& other) {
        return std::tie(twin.imported, twin.id) < std::tie(other.imported, other.id) &&
               other.imported <= given.written && haveSameLabels(other, twin) &&
               database.integer("SELECT 1 FROM suite_result WHERE file = ? AND (suite, test, compiler, target) IN "
                                "(SELECT suite, test, compiler, target FROM suite_result WHERE file = ?) LIMIT 1",
                                other.id, twin.id) != 0;
    });
}

/// Returns the stored file that holds the same run as `given`, if there is one.
std::optional<SuiteFile> storedCopyOf(Database& database, const SuiteFile& given)
{
    const QList<SuiteFile> known = files(database);
    QList<SuiteFile> twins = known;
    twins.removeIf([&](const SuiteFile& file) { return !areAlike(file, given) || !haveSameLabels(file, given); });
    if (twins.isEmpty()) {
        return std::nullopt;
    }
    const auto isSameFile = [&](const SuiteFile& file) {
        return file.written.isValid() && file.written == given.written;
    };
    const SuiteFile twin = std::ranges::max(twins, {}, [&](const SuiteFile& file) {
        return std::tuple(file.labels == given.labels, isSameFile(file), file.imported, file.id);
    });
    return !isSameFile(twin) && isLaterRun(database, given, twin, known) ? std::nullopt : std::optional(twin);
}

void insertResult(Database& database, const SuiteFile& file, const TestAttempt& result, const QString& signature)
{
    database.execute("INSERT INTO suite_result VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", file.id, result.suite,
                     result.test, result.compiler, result.target, keyOf(result.outcome),
                     (result.date.isValid() ? result.date : file.imported).toSecsSinceEpoch(), result.source, signature,
                     result.spec);
    if (result.log != TestLog()) {
        database.execute("INSERT INTO suite_log VALUES (last_insert_rowid(), ?, ?, ?, ?)", result.log.command,
                         result.log.output, result.log.program, result.log.variant);
    }
}

SuiteFile insertFile(Database& database, const PackedSuiteFile& report)
{
    using Block = std::pair<QList<TestAttempt>, QStringList>;
    SuiteFile file = report.file;
    file.id = database.integer("INSERT INTO suite_file (body) VALUES (?) RETURNING id", encode(file));
    pipeline(
        report.results.blockCount(), 1, [](qsizetype index) { return index; },
        [&](qsizetype index) {
            Block block{report.results.block(index), {}};
            for (const TestAttempt& result : std::as_const(block.first)) {
                block.second << signatureOf(result);
            }
            return block;
        },
        [&](qsizetype, const Block& block) {
            for (const auto& [result, signature] : std::views::zip(block.first, block.second)) {
                insertResult(database, file, result, signature);
            }
            return true;
        });
    return file;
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

Added add(Database& database, const PackedSuiteFile& report)
{
    std::optional<SuiteFile> stored = storedCopyOf(database, report.file);
    if (!stored) {
        return {insertFile(database, report), report.results.size()};
    }
    if (stored->origin) {
        const qsizetype more =
            report.results.size() - database.integer("SELECT count(*) FROM suite_result WHERE file = ?", stored->id);
        if (more <= 0) {
            return {*stored};
        }
        const SuiteFile longer = insertFile(database, report);
        database.execute("UPDATE suite_run SET file = ? WHERE file = ?", longer.id, stored->id);
        remove(database, stored->id);
        return {longer, more};
    }
    const SuiteLabels& given = report.file.labels;
    stored->labels = {std::max(stored->labels.toolchain, given.toolchain),
                      std::max(stored->labels.target, given.target)};
    stored->proposedToolchain = std::max(stored->proposedToolchain, report.file.proposedToolchain);
    relabel(database, *stored);
    return {*stored};
}

Added add(Database& database, const ParsedSuiteFile& report)
{
    PackedSuiteFile packed{report.file};
    for (const TestAttempt& result : report.results) {
        packed.results.append(result);
    }
    return add(database, packed);
}

void append(Database& database, const SuiteFile& file, const TestAttempt& result)
{
    insertResult(database, file, result, signatureOf(result));
}

void relabel(Database& database, const SuiteFile& file)
{
    database.execute("UPDATE suite_file SET body = ? WHERE id = ?", encode(file), file.id);
}

void remove(Database& database, qint64 file)
{
    database.execute("DELETE FROM suite_file WHERE id = ?", file);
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
