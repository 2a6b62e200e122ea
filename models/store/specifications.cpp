#include "models/store/specifications.h"

#include "models/domain/base/sha256.h"

#include <QDataStream>
#include <QMutex>

namespace faultline::specifications {
namespace {

constexpr QDataStream::Version streamVersion = QDataStream::Qt_6_0;

/// Visits the parts in their stored order, for both reading and writing. `count` handles a list's size.
void eachPart(auto& contents, auto part, auto count)
{
    part(contents.name, contents.version, contents.path, contents.fileSize, contents.sheets, contents.frontSheets);
    count(contents.lines);
    for (auto& line : contents.lines) {
        part(line.sheet, line.number, line.box, line.text);
    }
    count(contents.sections);
    for (auto& section : contents.sections) {
        part(section.number, section.title, section.firstLine);
    }
}

Specification::Contents unpacked(const QByteArray& packed)
{
    const QByteArray bytes = qUncompress(packed);
    QDataStream stream(bytes);
    stream.setVersion(streamVersion);
    Specification::Contents contents;
    eachPart(
        contents, [&](auto&... values) { (stream >> ... >> values); },
        [&](auto& list) {
            qint32 size = 0;
            stream >> size;
            list.resize(std::clamp<qsizetype>(size, 0, bytes.size()));
        });
    const auto isLine = [&](const Specification::Section& section) {
        return section.firstLine >= 0 && section.firstLine < contents.lines.size();
    };
    if (stream.status() != QDataStream::Ok || contents.lines.isEmpty() ||
        !std::ranges::all_of(contents.sections, isLine)) {
        throw StoreError(u"the workspace holds a damaged specification; register its PDF again"_s);
    }
    return contents;
}

} // namespace

QStringList labels(Database& database)
{
    return database.texts("SELECT label FROM specification ORDER BY label");
}

SpecificationPtr load(Database& database, const QString& label)
{
    static QMutex guard;
    static QHash<QByteArray, SpecificationPtr> known;
    Statement row = database.query("SELECT sha256 FROM specification WHERE label = ?", label);
    if (!row.next()) {
        return nullptr;
    }
    const QMutexLocker lock(&guard);
    SpecificationPtr& specification = known[row.bytes(0)];
    if (!specification) {
        Statement whole = database.query("SELECT bytes FROM specification WHERE label = ?", label);
        whole.next();
        specification = std::make_shared<const Specification>(unpacked(whole.bytes(0)));
    }
    return specification;
}

void put(Database& database, const Specification::Contents& contents)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODeviceBase::WriteOnly);
    stream.setVersion(streamVersion);
    eachPart(
        contents, [&](const auto&... values) { (stream << ... << values); },
        [&](const auto& list) { stream << qint32(list.size()); });
    database.execute("INSERT OR REPLACE INTO specification VALUES (?, ?, ?)", contents.name + u' ' + contents.version,
                     sha256Of(bytes), qCompress(bytes));
}

} // namespace faultline::specifications
