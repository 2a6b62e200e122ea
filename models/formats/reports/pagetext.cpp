#include "models/formats/reports/pagetext.h"

#include "models/formats/report.h"
#include "models/formats/reports/reportcolors.h"

#include <ranges>

namespace faultline::report {
namespace {

QString squareOf(ReportPage::Ink ink)
{
    static const QStringList squares{u"⬛"_s, u"🟥"_s, u"🟩"_s, u"🟪"_s, u"🟨"_s, u"🟦"_s, u"⬜"_s};
    return squares[int(ink)];
}

QString markdownRow(const QStringList& cells)
{
    return u"| "_s + cells.join(u" | "_s) + u" |\n"_s;
}

QString markdownParagraph(const QString& text)
{
    return text.isEmpty() ? QString() : markdownText(text) + u"\n\n"_s;
}

QString markdownBar(const ReportPage::Bar& bar)
{
    constexpr int widthOfSquare = 40;
    QString squares;
    const QList<int> widths = widthsOf(bar);
    for (const auto& [part, width] : std::views::zip(bar.parts, widths)) {
        squares += squareOf(part.first).repeated(width == 0 ? 0 : std::max(1, width / widthOfSquare));
    }
    return u"- %1 %2 %3"_s.arg(markdownText(bar.label), squares, markdownText(bar.caption)).trimmed() + u'\n';
}

QString markdownSection(const ReportPage::Section& section, const QString& mark)
{
    QString text = mark + u' ' + markdownParagraph(section.heading) + markdownParagraph(section.text);
    if (section.rows.isEmpty()) {
        return text;
    }
    QStringList headings;
    for (const ReportPage::Column& column : section.columns) {
        headings << markdownText(column.heading);
    }
    text += markdownRow(headings) + markdownRow(QStringList(headings.size(), u"---"_s));
    for (const ReportPage::Row& row : section.rows | std::views::take(section.shown)) {
        QStringList cells;
        for (const ReportPage::Cell& cell : row.cells) {
            cells << markdownText(cell.joined());
        }
        text += markdownRow(cells);
    }
    return text + u'\n' + markdownParagraph(section.more(section.shown));
}

/// Writes a row as a line of a list. A mail's reader may have any font, so nothing is aligned.
QString plainRow(const ReportPage::Section& section, const ReportPage::Row& row)
{
    QStringList parts;
    for (qsizetype column = 1; column < row.cells.size(); ++column) {
        const QString text = row.cells[column].joined();
        const bool speaksForItself = column == 1 && row.count.total() > 0;
        if (!text.isEmpty()) {
            parts << (speaksForItself ? text : section.columns[column].heading + u": "_s + text);
        }
    }
    return u"- %1: %2\n"_s.arg(row.cells.first().joined(), parts.join(u" | "_s));
}

} // namespace

QString markdown(const ReportPage& page)
{
    QString text = u"# "_s + markdownParagraph(page.title) + markdownParagraph(page.subtitle) +
                   u"**%1** %2"_s.arg(markdownText(page.answer.headline), markdownText(page.answer.detail)).trimmed() +
                   u"\n\n"_s;
    QStringList labels;
    QStringList counts;
    for (const ReportPage::Figure& figure : page.figures) {
        labels << squareOf(figure.ink) + u' ' + markdownText(capitalised(figure.label));
        counts << figure.count.text();
    }
    text += markdownRow(labels) + markdownRow(QStringList(labels.size(), u"---"_s)) + markdownRow(counts) + u'\n';
    for (const ReportPage::Bar& bar : page.bars) {
        text += markdownBar(bar);
    }
    text += u'\n';
    for (const ReportPage::Section& section : page.sections) {
        text += markdownSection(section, u"##"_s);
    }
    if (const QList<ReportPage::Section> appendix = page.appendix(); !appendix.isEmpty()) {
        text += u"## Appendix: the lists in full\n\n"_s;
        for (const ReportPage::Section& section : appendix) {
            text += markdownSection(section, u"###"_s);
        }
    }
    return text.trimmed() + u'\n';
}

QString plain(const ReportPage& page)
{
    const auto line = [](const QString& text) { return text.isEmpty() ? QString() : text + u'\n'; };
    QString text =
        line(page.title) + line(page.subtitle) + u'\n' + line(page.answer.headline) + line(page.answer.detail) + u'\n';
    for (const ReportPage::Figure& figure : page.figures) {
        text += u"- %1: %2\n"_s.arg(capitalised(figure.label), figure.count.text());
    }
    for (const ReportPage::Section& section : page.sections) {
        text += u'\n' + line(section.heading) + line(section.text);
        for (const ReportPage::Row& row : section.rows | std::views::take(section.shown)) {
            text += plainRow(section, row);
        }
        text += line(section.more(section.shown));
    }
    return text;
}

} // namespace faultline::report
