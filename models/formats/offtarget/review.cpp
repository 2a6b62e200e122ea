#include "models/formats/offtarget/review.h"

#include "models/formats/jsoninput.h"

#include <QDir>

namespace faultline::offtarget {
namespace {

const QString folder = u"data/findings/reviews/"_s;
constexpr qsizetype recordsAsked = 5;

Result<json::Value> readRecord(Files& files, const QString& relative)
{
    return files.read(relative).and_then(
        [&](const QByteArray& bytes) { return json::parse(files.pathOf(relative), bytes); });
}

bool isMechanical(const json::Value& record)
{
    static const QStringList newVerdicts{u"ruled"_s, u"refuted"_s, u"checked"_s, u"open"_s};
    return record.contains("mechanical") || record.contains("ruling") || record.contains("advisory") ||
           newVerdicts.contains(json::text(record, "verdict"));
}

} // namespace

LegalityScheme legalitySchemeIn(Files& files)
{
    for (const QString& name : QDir(files.pathOf(folder)).entryList(QDir::Files, QDir::Name).mid(0, recordsAsked)) {
        if (readRecord(files, folder + name).transform(isMechanical).value_or(false)) {
            return LegalityScheme::Mechanical;
        }
    }
    return LegalityScheme::Readings;
}

Result<ImportedLegality> legalityOf(Files& files, const QString& id, const QString& programHash, LegalityScheme scheme)
{
    const QString relative = folder + pageNameOf(id) + u".json"_s;
    if (!files.exists(relative)) {
        return scheme == LegalityScheme::Mechanical
                   ? ImportedLegality::of(u"open"_s, u"not yet checked"_s)
                   : ImportedLegality::of(u"unconfirmed"_s, u"no independent review yet"_s);
    }
    return readRecord(files, relative).transform([&](const json::Value& record) {
        const bool ruled = json::at(record, "ruling").is_object();
        const QString checked = ruled ? QString() : json::text(json::at(record, "mechanical"), "program_sha");
        if ((checked.isEmpty() ? json::text(record, "program_sha") : checked) == programHash) {
            return ImportedLegality::of(json::text(record, "verdict"), json::text(record, "why"));
        }
        if (scheme == LegalityScheme::Readings && !isMechanical(record)) {
            return ImportedLegality::of(u"unconfirmed"_s, u"the program changed since its review"_s);
        }
        return ImportedLegality::of(u"open"_s, ruled ? u"the program changed since the maintainer's ruling"_s
                                                     : u"the program changed since it was checked"_s);
    });
}

} // namespace faultline::offtarget
