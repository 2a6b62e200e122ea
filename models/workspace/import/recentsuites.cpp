#include "models/workspace/import/recentsuites.h"

#include "models/formats/textfile.h"
#include "models/store/keys/codec.h"
#include "models/store/sqlite/database.h"

#include <QStandardPaths>

namespace faultline::recentsuites {
namespace {

QString pathOfList()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/recent-suites.json"_s;
}

QList<SuiteSource> allBut(const SuiteSource& source)
{
    QList<SuiteSource> list = load();
    list.removeIf(
        [&](const SuiteSource& other) { return other.place() == source.place() && other.command == source.command; });
    return list;
}

} // namespace

QList<SuiteSource> load()
{
    try {
        return decode<QList<SuiteSource>>(QString::fromUtf8(readFileBytes(pathOfList()).value_or("[]")));
    } catch (const StoreError&) {
        return {};
    }
}

Result<> remember(const SuiteSource& source)
{
    constexpr qsizetype mostSuites = 12;
    return writeFileBytes(pathOfList(), encode((QList{source} + allBut(source)).mid(0, mostSuites)).toUtf8());
}

Result<> forget(const SuiteSource& source)
{
    return writeFileBytes(pathOfList(), encode(allBut(source)).toUtf8());
}

} // namespace faultline::recentsuites
