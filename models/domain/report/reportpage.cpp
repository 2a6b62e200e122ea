#include "models/domain/report/reportpage.h"

#include <cmath>
#include <ranges>

namespace faultline {
namespace {

// Heights are estimated in lines of text, so that every format cuts its lists at the same row. The figures suit DejaVu
// Sans, which is wider than other common fonts, on both A4 and Letter paper.
constexpr double charactersInLine = 112;
constexpr double linesInTwoPages = 150;

double linesOfText(qsizetype characters, int percent = 100)
{
    return std::ceil(double(characters) / (charactersInLine * percent / 100));
}

double linesOfRows(const ReportPage::Section& section)
{
    constexpr double padding = 0.45;
    double lines = 0;
    for (const ReportPage::Row& row : section.rows | std::views::take(section.shown)) {
        double tallest = 1;
        for (const auto& [cell, column] : std::views::zip(row.cells, section.columns)) {
            tallest = std::max(tallest, linesOfText(cell.joined().size(), column.percent));
        }
        lines += tallest + padding;
    }
    return lines;
}

double linesOfSummary(const ReportPage& page)
{
    constexpr double titleAndTotals = 15;
    constexpr double heading = 2.6;
    constexpr double shortLine = 1.5;
    double lines = titleAndTotals + linesOfText(page.answer.detail.size()) + (2.0 * double(page.bars.size()));
    for (const ReportPage::Section& section : page.sections) {
        lines += heading + linesOfText(section.text.size()) + linesOfRows(section) +
                 (shortLine * (int(section.shown > 0) + int(section.shown < section.rows.size())));
    }
    return lines;
}

} // namespace

QString ReportPage::Section::more(qsizetype first) const
{
    if (first >= rows.size()) {
        return {};
    }
    Count count;
    for (const Row& row : rows | std::views::drop(first)) {
        count += row.count;
    }
    QString line = u"and %1 more"_s.arg(grouped(rows.size() - first));
    if (count.tests == 0) {
        return line;
    }
    return (rows.size() - first == 1 ? u"%1 row, for %2"_s : u"%1 rows, for %2"_s).arg(line, count.text());
}

void ReportPage::fitTwoPages()
{
    for (Section& section : sections) {
        section.shown = std::min(section.shown, section.rows.size());
    }
    const auto excess = [](const Section& section) {
        return section.shown <= 1 ? 0 : linesOfRows(section) / section.weight;
    };
    while (!sections.isEmpty() && linesOfSummary(*this) > linesInTwoPages) {
        Section& longest = *std::ranges::max_element(sections, {}, excess);
        if (longest.shown <= 1) {
            break;
        }
        --longest.shown;
    }
}

QList<ReportPage::Section> ReportPage::appendix() const
{
    QList<Section> list;
    for (const Section& section : sections) {
        if (section.shown < section.rows.size()) {
            list << Section{
                section.heading, {}, section.columns, section.rows, std::min(section.rows.size(), mostRows)};
        }
    }
    return list;
}

QString shortened(const QString& text, qsizetype most)
{
    QString line = text.simplified();
    if (line.size() <= most) {
        return line;
    }
    return line.left(line[most - 1].isHighSurrogate() ? most - 1 : most).trimmed() + u'…';
}

QString listedUpTo(const QStringList& items, qsizetype most)
{
    const QString text = items.mid(0, most).join(u", "_s);
    return items.size() <= most ? text : u"%1 and %2 more"_s.arg(text, grouped(items.size() - most));
}

} // namespace faultline
