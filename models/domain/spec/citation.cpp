#include "models/domain/spec/citation.h"

#include "models/domain/base/enumnames.h"

#include <QRegularExpression>

#include <tuple>

namespace faultline {
namespace {

const QString sectionForm = uR"((?:\d+|[A-Z])(?:\.\d+)*)"_s;
const QString sectionWord = uR"((?:§|section|sect?\.?|chapter|appendix) ?)"_s;
const QString rangeForm = uR"(\d+(?: ?[-‐‑–—−] ?\d+)?)"_s;

Result<QString> tidiedRange(const QString& text, const QString& what)
{
    static const QRegularExpression form(uR"(^(?:[a-z]+\.? ?)?(\d{1,6})(?: ?[-‐‑–—−] ?(\d{1,6}))?$)"_s, anyCase);
    if (text.simplified().isEmpty()) {
        return QString();
    }
    const QRegularExpressionMatch match = form.match(text.simplified());
    if (!match.hasMatch()) {
        return fail(u"“%1” is not a %2 number or a range such as 29-30."_s.arg(text, what));
    }
    return match.hasCaptured(2) ? match.captured(1) + u'-' + match.captured(2) : match.captured(1);
}

/// Removes a quotation from either end of `text`, and returns it.
QString takeQuote(QString& text)
{
    static const QRegularExpression after(uR"(^([^"“]+?)[:,]? ?["“](.*)["”]\.?$)"_s);
    static const QRegularExpression before(uR"(^["“](.*)["”],? ?([^"“”]+)$)"_s);
    if (const QRegularExpressionMatch match = before.match(text); match.hasMatch()) {
        text = match.captured(2);
        return match.captured(1);
    }
    if (const QRegularExpressionMatch match = after.match(text); match.hasMatch()) {
        text = match.captured(1);
        return match.captured(2);
    }
    return {};
}

/// Returns the specification's name if only one of OpenMP and OpenACC has this version, or else an empty string.
QString specOfVersion(const QString& version)
{
    static const QRegularExpression openMp(uR"(^[4-9]\.\d$)"_s);
    static const QRegularExpression openAcc(uR"(^(?:2\.[67]|3\.[2-9])$)"_s);
    if (version.contains(openMp)) {
        return u"OpenMP"_s;
    }
    return version.contains(openAcc) ? u"OpenACC"_s : QString();
}

} // namespace

QString Citation::label() const
{
    QString text = spec + u' ' + version;
    for (const auto& [prefix, value] : {std::pair(u" §"_s, section), {u" p."_s, page}, {u" l."_s, lines}}) {
        if (!value.isEmpty()) {
            text += prefix + value;
        }
    }
    return text;
}

bool Citation::operator==(const Citation& other) const
{
    return std::tie(spec, version, section, page, lines, quote) ==
           std::tie(other.spec, other.version, other.section, other.page, other.lines, other.quote);
}

Result<Citation> tidied(Citation citation)
{
    static const QRegularExpression versionForm(uR"(^\d+(?:\.\d+)*$)"_s);
    static const QRegularExpression wholeSection(u'^' + sectionForm + u'$');
    static const QRegularExpression sectionMarks(uR"(^%1|\.$)"_s.arg(sectionWord), anyCase);

    citation.version = citation.version.simplified();
    citation.section = citation.section.simplified().remove(sectionMarks).toUpper();
    citation.quote = citation.quote.simplified();
    citation.spec = citation.spec.simplified();
    for (const QString& known : {u"OpenMP"_s, u"OpenACC"_s}) {
        if (citation.spec.compare(known, Qt::CaseInsensitive) == 0) {
            citation.spec = known;
        }
    }
    if (citation.spec.isEmpty()) {
        citation.spec = specOfVersion(citation.version);
    }

    if (!citation.version.contains(versionForm) ||
        (citation.spec.startsWith(u"Open") && !citation.version.contains(u'.'))) {
        return fail(u"A citation needs the specification's version, such as 5.2."_s);
    }
    if (citation.spec.isEmpty()) {
        return fail(u"Name the specification: version %1 could be OpenMP or OpenACC."_s.arg(citation.version));
    }
    const Result<QString> page = tidiedRange(citation.page, u"page"_s);
    const Result<QString> lines = tidiedRange(citation.lines, u"line"_s);
    if (!page || !lines) {
        return fail(page ? lines : page);
    }
    citation.page = *page;
    citation.lines = *lines;
    // OpenMP restarts its line numbers on each page, so a range of lines may run backwards across pages.
    const QString range = citation.page.contains(u'-') ? citation.page : citation.lines;
    if (range.contains(u'-') && range.section(u'-', 0, 0).toInt() > range.section(u'-', 1).toInt()) {
        return fail(u"The range %1 runs backwards."_s.arg(range));
    }
    if (citation.section.isEmpty() ? citation.page.isEmpty() : !citation.section.contains(wholeSection)) {
        return fail(u"A citation needs a section, such as 15.8.4 or B.2."_s);
    }
    return citation;
}

Result<QList<Citation>> parseCitations(const QString& line)
{
    // Without § or "section" before it, a section must not look like a page or a line, such as "p.311".
    static const QRegularExpression head(
        uR"(^\(?(?:(OpenMP|OpenACC|Fortran|C\+\+|C) ?(?:v|version )?)?(\d+(?:\.\d+)*),? ?)"
        R"((?:(?:%1|(?<=[ ,])(?=\d|[A-KM-OQ-Z]\.\d))(%2)\.?)?)"_s.arg(sectionWord, sectionForm),
        anyCase);
    static const QRegularExpression part(uR"(\G[,; ]*(?:(pp?\.?|pages?)|ll?\.?|lines?) ?(%1))"_s.arg(rangeForm),
                                         anyCase);
    static const QRegularExpression sectionFirst(uR"(^%1(%2)\b)"_s.arg(sectionWord, sectionForm), anyCase);
    static const QRegularExpression ending(uR"(^[ ).,;:]*$)"_s);

    QString text = line.simplified();
    const QString quote = takeQuote(text);
    const auto unreadable = [&] {
        return fail(
            u"“%1” is not a citation. Write it like: OpenMP 5.2 §15.8.4 p.311 l.29-30"_s.arg(line.simplified()));
    };
    if (const QRegularExpressionMatch section = sectionFirst.match(text); section.hasMatch()) {
        return fail(u"Name the specification and its version too, as in: OpenMP 5.2 §%1"_s.arg(section.captured(1)));
    }
    const QRegularExpressionMatch start = head.match(text);
    if (!start.hasMatch()) {
        return unreadable();
    }

    const Citation base{
        .spec = start.captured(1), .version = start.captured(2), .section = start.captured(3), .quote = quote};
    QList<Citation> citations{base};
    qsizetype end = start.capturedEnd();
    for (const QRegularExpressionMatch& match : part.globalMatch(text, end)) {
        const bool isPage = match.hasCaptured(1);
        const Citation last = citations.last();
        if (!(isPage ? last.page : last.lines).isEmpty()) {
            citations << base;
            citations.last().page = last.page;
        }
        if (isPage) {
            citations.last().page = match.captured(2);
        } else {
            citations.last().lines = match.captured(2);
        }
        end = match.capturedEnd();
    }
    if (!text.mid(end).contains(ending)) {
        return unreadable();
    }
    for (Citation& citation : citations) {
        const Result<Citation> checked = tidied(citation);
        if (!checked) {
            return fail(checked);
        }
        citation = *checked;
    }
    return citations;
}

} // namespace faultline
