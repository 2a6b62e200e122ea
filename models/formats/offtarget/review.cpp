#include "models/formats/offtarget/review.h"

#include "models/formats/jsoninput.h"

#include <QDir>
#include <QTimeZone>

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

ImportedLegality legalityIn(const json::Value& record, const QString& programHash, LegalityScheme scheme)
{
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
}

/// The checkout counts a ruling only if it has found each of its quotes in the section that is cited.
bool hasValidRuling(const json::Value& record)
{
    const json::Value& ruling = json::at(record, "ruling");
    const auto count = [&](const char* key) { return json::text(json::at(ruling, "quotes"), key).toInt(); };
    return ruling.is_object() && (json::text(record, "verdict") == u"ruled" ||
                                  (count("ok") > 0 && count("wrong_section") == 0 && count("not_found") == 0));
}

/// Converts a passage of a ruling to a citation. A passage names its specification by a text file, such as
/// "openmp-5.2.txt".
Result<Citation> citationOfPassage(const json::Value& passage)
{
    static const QRegularExpression form(uR"(^([a-z+]+)[-_ ]?(\d+(?:\.\d+)*))"_s, anyCase);
    const QRegularExpressionMatch spec = form.match(json::text(passage, "spec"));
    return tidied({.spec = capitalised(spec.captured(1)),
                   .version = spec.captured(2),
                   .section = json::text(passage, "section"),
                   .quote = json::text(passage, "quote"),
                   .borrowedFrom = rulingOrigin});
}

/// Adds a maintainer's ruling and its passages to the review. A ruling can only say that the program is legal.
void addRuling(const json::Value& ruling, const QString& revision, const QString& path, Review& review)
{
    // The ruling gives only a date. Noon UTC falls on that date in nearly every time zone.
    const QDate day = QDate::fromString(json::text(ruling, "date").left(10), Qt::ISODate);
    review.ruling = Verdict{Legality::Legal, json::text(ruling, "reasoning"), u"maintainer"_s,
                            day.isValid() ? QDateTime(day, QTime(12, 0), QTimeZone::UTC) : QDateTime(), revision};
    for (const json::Value& passage : json::at(ruling, "passages")) {
        if (const Result<Citation> citation = citationOfPassage(passage)) {
            appendOnce(review.passages, *citation);
        } else {
            review.problems << u"%1: a passage of the ruling was left out. %2"_s.arg(path, citation.error().message);
        }
    }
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

Result<Review> reviewOf(Files& files, const QString& id, const ReviewedProgram& program, LegalityScheme scheme)
{
    const QString relative = folder + pageNameOf(id) + u".json"_s;
    if (!files.exists(relative)) {
        return Review{scheme == LegalityScheme::Mechanical
                          ? ImportedLegality::of(u"open"_s, u"not yet checked"_s)
                          : ImportedLegality::of(u"unconfirmed"_s, u"no independent review yet"_s)};
    }
    return readRecord(files, relative).transform([&](const json::Value& record) {
        Review review{legalityIn(record, program.hash, scheme)};
        // The readings and the ruling are about the program that the record names at its top level.
        const QString reviewed = json::text(record, "program_sha");
        if (reviewed == program.hash && json::text(record, "advisory") == u"contested") {
            const QString why = json::text(record, "advisory_why");
            review.legality.dissent = why.isEmpty() ? u"The record gives no reason."_s : why;
        }
        if (hasValidRuling(record)) {
            addRuling(json::at(record, "ruling"), reviewed == program.hash ? program.revision : u"review-"_s + reviewed,
                      files.pathOf(relative), review);
        }
        return review;
    });
}

} // namespace faultline::offtarget
