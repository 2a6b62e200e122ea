#include "models/tickets/text/argument.h"

#include <QResource>

namespace faultline::tickets {
namespace {

/// Returns the titles by keys such as "OpenMP 5.2 5.8.3".
QHash<QString, QString> readSectionTitles()
{
    QHash<QString, QString> titles;
    QStringList specifications;
    for (const QString& line :
         nonBlankLines(QString::fromUtf8(QResource(u":/tickets/sections.txt"_s).uncompressedData()))) {
        if (line.startsWith(u'[')) {
            specifications = line.sliced(1).chopped(1).split(u", "_s);
            continue;
        }
        for (const QString& entry : line.startsWith(u'#') ? QStringList() : line.split(u"; "_s)) {
            for (const QString& specification : std::as_const(specifications)) {
                titles[specification + u' ' + entry.section(u' ', 0, 0)] = entry.section(u' ', 1);
            }
        }
    }
    return titles;
}

} // namespace

Legality legalityClaimedBy(const Check& check)
{
    return check.expect.startsWith(u"refused") || check.expect.startsWith(u"compile") ? Legality::Illegal
                                                                                      : Legality::Legal;
}

QString sectionTitleOf(const Citation& citation, const CitationCheck& check)
{
    static const QHash<QString, QString> titles = readSectionTitles();
    if (!check.sectionTitle.isEmpty()) {
        return check.sectionTitle;
    }
    for (QString section = citation.section; section.contains(u'.'); section = section.section(u'.', 0, -2)) {
        if (const QString title = titles.value(QStringList{citation.spec, citation.version, section}.join(u' '));
            !title.isEmpty()) {
            return section == citation.section ? title : u"in "_s + title;
        }
    }
    return {};
}

Value citationsOf(const Finding& finding)
{
    QStringList lines;
    for (const auto& [citation, check] : std::views::zip(finding.values.citations, finding.citationChecks)) {
        if (!check.fails()) {
            const QString title = sectionTitleOf(citation, check);
            const QString quote = citation.quote.isEmpty() ? check.citedText : citation.quote;
            lines << citation.label() + (title.isEmpty() ? title : u" (%1)"_s.arg(title)) +
                         (quote.isEmpty() ? quote : u": \"%1\""_s.arg(quote));
        }
    }
    return Value::list(lines);
}

Value reasonOf(const Material& material)
{
    const Finding& finding = material.finding;
    const std::optional<Verdict>& verdict = finding.values.verdict;
    if (verdict && !finding.hasStaleVerdict()) {
        if (verdict->value != legalityClaimedBy(finding.values.check)) {
            return {};
        }
        if (!verdict->why.trimmed().isEmpty()) {
            return Value::prose(material.shown.prose(verdict->why));
        }
    }
    Value value;
    for (const QString& reason : material.notes.reasons) {
        value += Value::prose(
            material.scrubber.text(reason.endsWith(u'.') || reason.endsWith(u'"') ? reason : reason + u'.'));
    }
    return value;
}

} // namespace faultline::tickets
