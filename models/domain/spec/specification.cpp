#include "models/domain/spec/specification.h"

#include "models/domain/base/enumnames.h"

namespace faultline {
namespace {

constexpr qsizetype longestGap = 4000;
constexpr qsizetype mostOccurrences = 2000;

/// Returns the text in the form in which quotes are compared: lower case, without blanks, hyphens, quotation marks or
/// ligatures.
QString folded(const QString& text)
{
    static const QString ignored = u"-‐‑‒–—−\u00AD\"'`´‘’“”*_"_s;
    return text.normalized(QString::NormalizationForm_KC).toLower().removeIf([](QChar character) {
        return !character.isLetterOrNumber() && (character.isSpace() || ignored.contains(character));
    });
}

QString rangeText(int first, int last)
{
    return first == last ? QString::number(first) : u"%1-%2"_s.arg(first).arg(last);
}

} // namespace

Specification::Specification(Contents contents) : m_contents(std::move(contents))
{
    for (const bool numbered : {true, false}) {
        for (int index = 0; index < m_contents.lines.size(); ++index) {
            if ((line(index).number > 0) == numbered) {
                m_order << index;
                m_offsets << m_folded.size();
                m_folded += folded(line(index).text);
            }
        }
    }
    m_restartsLines = std::ranges::count(m_contents.lines, 1, &Line::number) > m_contents.sheets / 3 + 1;
}

QString Specification::sectionOf(int index) const
{
    const QList<Section>& sections = m_contents.sections;
    const auto after = std::ranges::upper_bound(sections, index, {}, &Section::firstLine);
    return after == sections.begin() ? QString() : std::prev(after)->number;
}

std::optional<Specification::Passage> Specification::extentOf(const QString& section) const
{
    const QList<Section>& sections = m_contents.sections;
    const auto isInside = [&](const Section& other) {
        return other.number == section || other.number.startsWith(section + u'.');
    };
    const auto first = std::ranges::find_if(sections, isInside);
    if (first == sections.end()) {
        return std::nullopt;
    }
    const auto after = std::find_if_not(first, sections.end(), isInside);
    return Passage{first->firstLine, (after == sections.end() ? int(m_contents.lines.size()) : after->firstLine) - 1};
}

std::optional<Specification::Passage> Specification::headingAbout(const QStringList& topics) const
{
    static const QRegularExpression kind(u"(?:construct|directive|routine)s?$"_s);
    static const QRegularExpression loop(uR"(\b(?:do|for)\b)"_s);
    for (const QString& topic : topics) {
        const QStringList spellings{folded(topic), folded(topic) + u's',
                                    folded(QString(topic).replace(loop, u"worksharing-loop"_s)),
                                    folded(QString(topic).replace(loop, u"loop"_s))};
        for (const QString& spelling : spellings) {
            for (const Section& section : m_contents.sections) {
                if (folded(section.title).remove(kind) == spelling) {
                    return Passage{section.firstLine, section.firstLine};
                }
            }
        }
    }
    return std::nullopt;
}

int Specification::lineAt(qsizetype offset) const
{
    return m_order[std::ranges::upper_bound(m_offsets, offset) - m_offsets.begin() - 1];
}

void Specification::addPassages(qsizetype from, qsizetype to, Occurrence& occurrence) const
{
    const int first = lineAt(from);
    const int last = std::max(first, lineAt(to - 1));
    occurrence << Passage{first, first};
    for (int index = first + 1; index <= last; ++index) {
        if ((line(index).number > 0) != (line(first).number > 0)) {
            continue;
        }
        if (line(index).sheet != line(occurrence.last().first).sheet) {
            occurrence << Passage{index, index};
        }
        occurrence.last().last = index;
    }
}

QList<Specification::Occurrence> Specification::find(const QString& quote) const
{
    static const QRegularExpression gap(uR"(\.\.\.|…|\[[^\]]*\])"_s);
    QStringList parts = quote.split(gap);
    std::ranges::transform(parts, parts.begin(), folded);
    parts.removeAll(QString());
    QList<Occurrence> found;
    for (qsizetype start = -1; !parts.isEmpty() && found.size() < mostOccurrences &&
                               (start = m_folded.indexOf(parts.first(), start + 1)) >= 0;) {
        Occurrence occurrence;
        qsizetype end = start;
        const bool whole = std::ranges::all_of(parts, [&](const QString& part) {
            const qsizetype skipped = QStringView(m_folded).mid(end, longestGap + part.size()).indexOf(part);
            if (skipped >= 0) {
                addPassages(end + skipped, end + skipped + part.size(), occurrence);
                end += skipped + part.size();
            }
            return skipped >= 0;
        });
        if (whole) {
            appendOnce(found, occurrence);
        }
    }
    return found;
}

Citation Specification::cite(Passage passage) const
{
    QList<int> chosen;
    for (int index = passage.first; index <= passage.last; ++index) {
        chosen << index;
    }
    if (std::ranges::any_of(chosen, [this](int index) { return line(index).number > 0; })) {
        chosen.removeIf([this](int index) { return line(index).number == 0; });
    }
    QString quote;
    for (const int index : std::as_const(chosen)) {
        quote += line(index).text.normalized(QString::NormalizationForm_KC) +
                 (line(index).text.endsWith(u'-') ? u""_s : u" "_s);
    }
    // The citation names the deepest section that contains the whole passage.
    QString section = sectionOf(chosen.first());
    while (section.contains(u'.') && !(sectionOf(chosen.last()) + u'.').startsWith(section + u'.')) {
        section = section.section(u'.', 0, -2);
    }
    const int firstNumber = line(chosen.first()).number;
    const int lastNumber = line(chosen.last()).number;
    const bool acrossPages = pageOf(chosen.first()) != pageOf(chosen.last());
    return {.spec = m_contents.name,
            .version = m_contents.version,
            .section = section,
            .page = pageOf(chosen.first()) < 1 ? QString() : rangeText(pageOf(chosen.first()), pageOf(chosen.last())),
            .lines = firstNumber == 0 ? QString()
                     : acrossPages    ? u"%1-%2"_s.arg(firstNumber).arg(lastNumber)
                                      : rangeText(firstNumber, lastNumber),
            .quote = quote.simplified()};
}

} // namespace faultline
