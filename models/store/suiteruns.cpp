#include "models/store/suiteruns.h"

#include "models/store/keys/codec.h"
#include "models/store/suiterecords.h"

namespace faultline::suiteruns {
namespace {

SuiteFile fileFor(Database& database, const SuiteLaunch& launch, const SuiteOrigin& origin)
{
    const QString digest = launch.id + u' ' + origin.cellKey.label();
    Statement row = database.query("SELECT id, body FROM suite_file WHERE body ->> 'digest' = ?", digest);
    if (row.next()) {
        auto file = decode<SuiteFile>(row.text(1));
        file.id = row.integer(0);
        return file;
    }
    SuiteFile file{.path = launch.source.place(),
                   .format = u"Run on "_s + origin.machine,
                   .digest = digest,
                   .imported = QDateTime::currentDateTimeUtc(),
                   .origin = origin};
    file.id = database.integer("INSERT INTO suite_file (body) VALUES (?) RETURNING id", encode(file));
    return file;
}

} // namespace

void add(Database& database, const SuiteLaunch& launch, const QString& machine, const QList<TestFindings>& runs)
{
    for (const TestFindings& found : runs) {
        if (found.attempts.isEmpty()) {
            continue;
        }
        SuiteOrigin origin{found.cellKey, machine, found.gpu, launch.source.flags};
        SuiteFile file = fileFor(database, launch, origin);
        if (database.integer("INSERT OR IGNORE INTO suite_run VALUES (?, ?) RETURNING 1", file.id, found.run) == 0) {
            continue;
        }
        const QString failure =
            found.failure.transform([](const Variant& ran) { return encode(ran); }).value_or(QString());
        for (TestAttempt attempt : found.attempts) {
            if (tileOf(attempt.outcome) == Tile::FailsLike) {
                attempt.log.variant = failure;
            }
            suiterecords::append(database, file, attempt);
        }
        const SuiteOrigin before = file.origin.value_or(origin);
        origin.runs = before.runs + 1;
        origin.gpu = origin.gpu.isEmpty() ? before.gpu : origin.gpu;
        file.origin = origin;
        suiterecords::relabel(database, file);
    }
}

QList<Toolchain> unfinishedToolchains(Database& database)
{
    QList<Toolchain> toolchains;
    for (Statement rows = database.query(
             "SELECT DISTINCT value ->> '$.run.place.toolchain.family', value ->> '$.run.place.toolchain.version' "
             "FROM job, json_each(body, '$.runs') WHERE json_type(body, '$.suite') = 'object'");
         rows.next();) {
        toolchains << Toolchain{rows.text(0), rows.text(1)};
    }
    return toolchains;
}

} // namespace faultline::suiteruns
