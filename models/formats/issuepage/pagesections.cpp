#include "models/formats/issuepage/pagesections.h"

#include <QRegularExpression>

namespace faultline::page {
namespace {

const QRegularExpression programHeading(uR"(^Program \((\d+) lines?\)$)"_s);

bool isLinksLine(const QString& text)
{
    return text.startsWith(u"Something to add?") || text == u"Source in the repository";
}

std::optional<Section> headingOf(const QString& text)
{
    static const QHash<QString, Section> headings = {
        {u"Mixed evidence"_s, Section::Mixed},
        {u"Affected variants"_s, Section::Matrix},
        {u"Messages"_s, Section::Messages},
        {u"Reproduce"_s, Section::Commands},
        {u"Expected and observed"_s, Section::Results},
        {u"Expected"_s, Section::Expected},
        {u"Observed where it behaves incorrectly"_s, Section::Observed},
        {u"What the specification requires"_s, Section::Citations},
        {u"Evidence"_s, Section::Evidence},
        {u"Same compiler, one change"_s, Section::Controls},
        {u"Other compilers run it correctly"_s, Section::Witnesses},
        {u"Workaround"_s, Section::Workaround},
        {u"Found in"_s, Section::FoundIn},
        {u"Reproducers of this issue"_s, Section::Members},
    };
    if (text.contains(programHeading)) {
        return Section::Program;
    }
    if (isLinksLine(text)) {
        return Section::Links;
    }
    const auto found = headings.constFind(text);
    return found == headings.cend() ? std::nullopt : std::optional(*found);
}

} // namespace

std::optional<Outline> outlineOf(const QString& text)
{
    static const QRegularExpression breadcrumb(uR"(^Observed issues ?[›>] ?(\S+)$)"_s);
    static const QRegularExpression footer(uR"(^By .*, with assistance from AI tools\.)"_s);

    Lines lines;
    for (const QString& raw : text.split(u'\n')) {
        lines << Line{int(lines.size()) + 1, raw.simplified(), raw};
    }
    const auto start = std::ranges::find_if(lines, [](const Line& line) { return line.text.contains(breadcrumb); });
    if (start == lines.end()) {
        return std::nullopt;
    }
    const bool hasLinks = std::ranges::any_of(lines, isLinksLine, &Line::text);

    Outline outline{.id = breadcrumb.match(start->text).captured(1)};
    outline.holdsSeveralPages =
        std::any_of(start + 1, lines.end(), [](const Line& line) { return line.text.contains(breadcrumb); });
    Section section = Section::Head;
    for (const Line& line : std::ranges::subrange(start + 1, lines.end())) {
        const std::optional<Section> heading = headingOf(line.text);
        // A program may hold a line that reads like a heading, and "Mixed evidence" is also a tag above the title.
        const bool isContent = (section == Section::Program && hasLinks && heading != Section::Links) ||
                               (section == Section::Head && outline.sections.isEmpty() && heading == Section::Mixed);
        if (heading && *heading > section && !isContent) {
            section = *heading;
            outline.sections.insert(section, {});
            if (section == Section::Program) {
                outline.statedProgramLines = programHeading.match(line.text).captured(1).toInt();
            }
        } else if (line.text.contains(footer)) {
            break;
        } else if (!line.text.isEmpty() || section == Section::Program || section == Section::Controls) {
            outline.sections[section] << line;
        }
    }
    return outline;
}

QString joined(const Lines& lines, QChar separator)
{
    QStringList texts;
    for (const Line& line : lines) {
        texts << line.text;
    }
    return texts.join(separator);
}

QString programText(const Lines& lines)
{
    static const QRegularExpression trailingBlanks(uR"([ \t]+(?=\n))"_s);
    static const QRegularExpression outerBlankLines(uR"(\A\n+|(?<=\n)\n+\z)"_s);
    QString text;
    for (const Line& line : lines) {
        text += line.raw + u'\n';
    }
    // Browsers copy indentation as no-break spaces, which no compiler accepts.
    return text.replace(QChar::Nbsp, u' ').remove(trailingBlanks).remove(outerBlankLines);
}

std::unexpected<Error> failAt(const Line& line, const QString& cause)
{
    return fail(u"line %1: %2"_s.arg(line.number).arg(cause));
}

} // namespace faultline::page
