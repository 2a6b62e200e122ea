#include "models/domain/spec/citationcheck.h"

#include <array>

namespace faultline {
namespace {

using Passage = Specification::Passage;

/// The section, pages and lines of a citation, as numbers. A part that the citation omits matches anywhere.
class CitedLocation
{
public:
    CitedLocation(const Citation& citation, const Specification& specification)
        : m_specification(specification),
          m_section(specification.extentOf(citation.section)),
          m_citation(citation),
          m_pages(rangeOf(citation.page)),
          m_lines(rangeOf(citation.lines))
    {
    }

    bool isInSection(int index) const
    {
        return m_citation.section.isEmpty() || (m_section && index >= m_section->first && index <= m_section->last);
    }

    bool isOnPage(int index) const
    {
        const int page = m_specification.pageOf(index);
        return m_citation.page.isEmpty() ? m_citation.lines.isEmpty() || !m_specification.restartsLines()
                                         : page >= m_pages.first && page <= m_pages.second;
    }

    bool isOnLines(int index) const
    {
        const int number = m_specification.line(index).number;
        const int page = m_specification.pageOf(index);
        const bool across = m_specification.restartsLines() && m_pages.first != m_pages.second;
        return m_citation.lines.isEmpty() ||
               (number > 0 && (number >= m_lines.first || (across && page > m_pages.first)) &&
                (number <= m_lines.second || (across && page < m_pages.second)));
    }

    /// Checks one occurrence of the quote against this location. A citation of a single page only needs to match one
    /// part of the occurrence, because the citation of each part carries the whole quote.
    CitationCheck::Status judge(const Specification::Occurrence& parts) const
    {
        using enum CitationCheck::Status;
        const auto holds = [&](auto test) {
            return m_pages.first == m_pages.second ? std::ranges::any_of(parts, test)
                                                   : std::ranges::all_of(parts, test);
        };
        if (!isInSection(parts.first().first) || !isInSection(parts.last().last)) {
            return WrongSection;
        }
        if (!holds([&](Passage part) { return isOnPage(part.first); })) {
            return WrongPage;
        }
        return holds(
                   [&](Passage part) { return isOnPage(part.first) && isOnLines(part.first) && isOnLines(part.last); })
                   ? Ok
                   : WrongLines;
    }

    /// Returns a score that rises with each of section, page and lines that the occurrence matches.
    int matchScore(const Specification::Occurrence& parts) const
    {
        const int index = parts.first().first;
        return (isInSection(index) ? 3 : 0) + (isOnPage(index) ? 2 : 0) + (isOnLines(index) ? 2 : 0);
    }

    /// Returns the passage that the page and lines name, whatever the section.
    std::optional<Passage> named() const
    {
        std::optional<Passage> passage;
        for (int index = 0; index < m_specification.contents().lines.size(); ++index) {
            if (isOnPage(index) && isOnLines(index)) {
                passage = {passage.value_or(Passage{index}).first, index};
            }
        }
        return passage;
    }

    CitationCheck withoutQuote() const
    {
        using enum CitationCheck::Status;
        const std::optional<Passage> lines = named();
        const Passage section = m_section.value_or(Passage{0, int(m_specification.contents().lines.size()) - 1});
        const auto extent = std::views::iota(section.first, section.last + 1);
        const Passage heading{section.first, section.first};
        if (!m_section && !m_citation.section.isEmpty()) {
            return {WrongSection, {}, m_citation.page.isEmpty() && m_citation.lines.isEmpty() ? std::nullopt : lines};
        }
        if (std::ranges::none_of(extent, [this](int index) { return isOnPage(index); })) {
            return {WrongPage, {}, heading};
        }
        if (m_citation.lines.isEmpty()) {
            const int first = *std::ranges::find_if(extent, [this](int index) { return isOnPage(index); });
            return {Ok, {}, Passage{first, first}};
        }
        const bool fits = lines && isInSection(lines->first) && isInSection(lines->last) &&
                          m_specification.line(lines->last).number == m_lines.second;
        return {fits ? Ok : WrongLines, {}, lines.value_or(heading)};
    }

private:
    static std::pair<int, int> rangeOf(const QString& text)
    {
        return {text.section(u'-', 0, 0).toInt(), text.section(u'-', -1).toInt()};
    }

    const Specification& m_specification;
    std::optional<Passage> m_section;
    const Citation& m_citation;
    std::pair<int, int> m_pages;
    std::pair<int, int> m_lines;
};

CitationCheck checkLocation(const Citation& citation, const Specification& specification)
{
    const CitedLocation location(citation, specification);
    if (citation.quote.isEmpty()) {
        return location.withoutQuote();
    }
    const QList<Specification::Occurrence> found = specification.find(citation.quote);
    if (found.isEmpty()) {
        return {CitationCheck::Status::QuoteNotFound, {}, location.withoutQuote().passage};
    }
    const Specification::Occurrence best = std::ranges::max(found, {}, [&](const Specification::Occurrence& parts) {
        return std::pair(location.judge(parts) == CitationCheck::Status::Ok, location.matchScore(parts));
    });
    const Passage passage{best.first().first, std::max(best.first().first, best.last().last)};
    CitationCheck check{location.judge(best), {}, passage};
    if (check.fails()) {
        Citation correction = specification.cite(passage);
        correction.quote = citation.quote;
        check.correction = correction;
    }
    return check;
}

} // namespace

EnumNames<CitationCheck::Status> enumNames(CitationCheck::Status)
{
    using enum CitationCheck::Status;
    static constexpr auto words = std::to_array<EnumName<CitationCheck::Status>>({
        {Unchecked, u"unchecked", u"unchecked"},
        {Ok, u"ok", u"checked"},
        {WrongSection, u"wrong-section", u"wrong section"},
        {WrongPage, u"wrong-page", u"wrong page"},
        {WrongLines, u"wrong-lines", u"wrong lines"},
        {QuoteNotFound, u"quote-not-found", u"quote not found"},
    });
    return words;
}

CitationCheck CitationCheck::of(const Citation& citation, const Specification& specification)
{
    CitationCheck check = checkLocation(citation, specification);
    const QList<Specification::Section>& sections = specification.contents().sections;
    if (const auto section = std::ranges::find(sections, citation.section, &Specification::Section::number);
        section != sections.end()) {
        check.sectionTitle = section->title.normalized(QString::NormalizationForm_KC);
    }
    if (citation.quote.isEmpty() && !citation.lines.isEmpty() && check.status == Status::Ok && check.passage) {
        check.citedText = specification.cite(*check.passage).quote;
    }
    return check;
}

} // namespace faultline
