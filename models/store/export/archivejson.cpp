// This file writes and reads an `Archive` as the JSON of an export.

#include "models/store/archive.h"

#include "models/domain/offtarget/rowtable.h"
#include "models/store/keys/importedkeys.h"
#include "models/store/keys/runkeys.h"
#include "models/store/keys/suitekeys.h"
#include "models/store/migrations/format1.h"
#include "models/store/records.h"

#include <QJsonDocument>

namespace faultline::mapping {

/// Represents result rows as JSON: `texts` holds each text once, and a row is an index there for each `RowText`, then
/// its line, its milliseconds to compile and to run, and its date.
struct PlainRows {
    QList<QByteArray> texts;
    QList<QList<qint64>> rows;
};

template <>
struct Keys<PlainRows> {
    static void each(auto& value, auto key)
    {
        key(u"texts", value.texts);
        key(u"rows", value.rows);
    }
};

template <>
QJsonValue write(const Archive::CaseRows& value, FileStore*)
{
    const RowTable table = records::unpackStoredRows(value.packed);
    PlainRows plain;
    for (quint32 number = 0; number < table.textCount(); ++number) {
        plain.texts << table.text(number).toByteArray();
    }
    for (const RowTable::Row& row : table.rows()) {
        plain.rows << (QList<qint64>(row.texts.begin(), row.texts.end())
                       << row.line << row.compileMs << row.runMs << row.date);
    }
    QJsonObject object = write(plain).toObject();
    object.insert(u"case", value.name);
    return object;
}

template <>
void read(const QJsonValue& json, Archive::CaseRows& value, FileStore*)
{
    PlainRows plain;
    read(json, plain);
    RowTable table;
    for (const QList<qint64>& numbers : std::as_const(plain.rows)) {
        const auto isText = [&](qint64 number) { return number >= 0 && number < plain.texts.size(); };
        if (size_t(numbers.size()) != rowTextCount + 4 || !std::ranges::all_of(numbers.first(rowTextCount), isText)) {
            throw StoreError(u"the result rows of case “%1” are damaged"_s.arg(json[u"case"].toString()));
        }
        const QList<qint64> rest = numbers.sliced(rowTextCount);
        RowView row{.line = qint32(rest[0]), .compileMs = qint32(rest[1]), .runMs = qint32(rest[2]), .date = rest[3]};
        std::ranges::transform(numbers.first(rowTextCount), row.texts.begin(),
                               [&](qint64 number) { return QByteArrayView(plain.texts.at(number)); });
        table.add(row);
    }
    value = {json[u"case"].toString(), table.packed()};
}

template <>
struct Keys<Archive::Source> {
    static void each(auto& value, auto key)
    {
        key(u"kind", value.kind);
        key(u"path", value.path);
        key(u"catalog", value.catalog);
        key(u"cases", value.cases);
    }
};

template <>
struct Keys<Archive::ImportedRecord> {
    static void each(auto& value, auto key)
    {
        key(u"source", value.source);
        key(u"gone", value.gone);
        key(u"facts", value.imported);
    }
};

template <>
struct Keys<Archive::Program> {
    static void each(auto& value, auto key)
    {
        key(u"revision", value.revision);
        key(u"files", value.files);
    }
};

template <>
struct Keys<Archive::OwnRun> {
    static void each(auto& value, auto key)
    {
        key(u"run", value.run);
        key(u"output", value.output);
    }
};

template <>
struct Keys<MergeConflict> {
    static void each(auto& value, auto key)
    {
        key(u"decision", value.decision);
        key(u"origin", value.origin);
    }
};

template <>
struct Keys<HistoryEntry> {
    static void each(auto& value, auto key)
    {
        key(u"when", value.when);
        key(u"author", value.author);
        key(u"kind", value.kind);
        key(u"field", value.field);
        key(u"before", value.before);
        key(u"after", value.after);
    }
};

template <>
struct Keys<journal::Entry> {
    static void each(auto& value, auto key)
    {
        key(u"history", value.history);
        key(u"decision", value.decision);
    }
};

template <>
struct Keys<Archive::ArchivedFinding> {
    static void each(auto& value, auto key)
    {
        key(u"id", value.id);
        key(u"facts", value.imported);
        key(u"older_programs", value.olderPrograms);
        key(u"runs", value.runs);
        key(u"decisions", value.decisions);
        key(u"rivals", value.mergeConflicts);
        key(u"history", value.history);
        key(u"news", value.news);
    }
};

template <>
struct Keys<SavedSearch> {
    static void each(auto& value, auto key)
    {
        key(u"name", value.name);
        key(u"query", value.query);
    }
};

template <>
struct Keys<Archive> {
    static void each(auto& value, auto key)
    {
        key(u"sources", value.sources);
        key(u"findings", value.findings);
        key(u"searches", value.searches);
        key(u"jobs", value.jobs);
        key(u"suites", value.suites);
        key(u"buckets", value.buckets);
    }
};

} // namespace faultline::mapping

namespace faultline {
namespace {

constexpr QStringView formatKey = u"faultline_workspace";
/// This is the last workspace format that changed what an export holds.
constexpr int exportFormat = 6;
constexpr QStringView contentsKey = u"contents";

/// Keeps the files of large programs as one JSON object, which maps each key to its compressed bytes in Base64.
class ExportedContents : public FileStore
{
public:
    QJsonObject object;

protected:
    bool has(const QString& key) override { return object.contains(key); }
    void put(const QString& key, const QByteArray& packed) override
    {
        object.insert(key, QLatin1StringView(packed.toBase64()));
    }
    QByteArray get(const QString& key) override
    {
        return QByteArray::fromBase64(object.value(key).toString().toLatin1());
    }
};

/// Does to an export what resources/sql/5.sql does to a workspace.
void upgradeSuiteResults(Archive& archive)
{
    static const QRegularExpression version(uR"(^tests/(\d\.\d)/)"_s);
    for (BucketRuling& ruling : archive.buckets) {
        const QString plain = QString(ruling.signature).replace(u'‘', u'\'').replace(u'’', u'\'');
        if (!std::ranges::contains(archive.buckets, plain, &BucketRuling::signature)) {
            ruling.signature = plain;
        }
    }
    for (ParsedSuiteFile& file : archive.suites) {
        for (TestAttempt& result : file.results) {
            if (result.suite == u"(empty)" || result.suite.startsWith(u"Linux-")) {
                result.suite = u"CTest"_s;
            } else if (result.suite == u"OpenMP V&V" && result.test.contains(version)) {
                result.spec = u"OpenMP "_s + version.match(result.test).captured(1);
            }
        }
    }
}

} // namespace

QByteArray Archive::toJson() const
{
    ExportedContents contents;
    QJsonObject object = mapping::write(*this, &contents).toObject();
    object.insert(contentsKey, contents.object);
    object.insert(formatKey, exportFormat);
    return QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
}

bool Archive::isJson(const QByteArray& bytes)
{
    return bytes.contains('"' + formatKey.toLatin1() + '"');
}

Archive Archive::fromJson(const QByteArray& bytes)
{
    QJsonParseError error;
    const QJsonObject object = QJsonDocument::fromJson(bytes, &error).object();
    if (error.error != QJsonParseError::NoError) {
        throw StoreError(u"line %1: the exported workspace is cut short or damaged (%2)"_s.arg(
            QString::number(bytes.left(error.offset).count('\n') + 1), error.errorString()));
    }
    const int format = object[formatKey].toInt();
    if (format < 1) {
        throw StoreError(u"the exported workspace is damaged: “%1” is not a format's number"_s.arg(formatKey));
    }
    if (format > exportFormat) {
        throw StoreError(
            u"exported in workspace format %1, and this version reads 1 to %2. Upgrade Faultline to import it"_s
                .arg(format)
                .arg(exportFormat));
    }
    Archive archive;
    ExportedContents contents;
    contents.object = object[contentsKey].toObject();
    mapping::read(object, archive, &contents);
    for (const ArchivedFinding& archived : std::as_const(archive.findings)) {
        if (archived.id.isEmpty() || archived.imported.isEmpty() ||
            std::ranges::any_of(archived.imported, [&](const ImportedRecord& fact) {
                return fact.source < 0 || fact.source >= archive.sources.size() || fact.imported.id != archived.id;
            })) {
            throw StoreError(u"the exported finding “%1” is damaged"_s.arg(archived.id));
        }
    }
    if (format == 1) {
        upgradeFromFormat1(archive);
    }
    if (format < 5) {
        upgradeSuiteResults(archive);
    }
    return archive;
}

} // namespace faultline
