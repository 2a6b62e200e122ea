#include "models/formats/reports/pagehtml.h"

#include "models/formats/reports/reportcolors.h"

#include <ranges>

namespace faultline::report {
namespace {

QString span(const QString& text, const QString& style)
{
    return text.isEmpty() ? QString() : uR"(<span style="%1">%2</span>)"_s.arg(style, text.toHtmlEscaped());
}

QString paragraph(const QString& text, const Palette& palette)
{
    return text.isEmpty() ? QString()
                          : u"<p style=\"margin:4px 0;color:%1\">%2</p>\n"_s.arg(palette.muted, text.toHtmlEscaped());
}

QString fullTable(const QString& rows, int marginAbove, const QString& style = {})
{
    return u"<table width=\"100%\" cellspacing=\"0\" cellpadding=\"0\" style=\"margin-top:%1px;%2\">\n%3</table>\n"_s
        .arg(QString::number(marginAbove), style, rows);
}

QString answerHtml(const ReportPage::Answer& answer, const Palette& palette)
{
    const Palette::Pen& pen = palette[answer.ink];
    QString text = span(answer.headline, u"font-size:19px;font-weight:bold;color:"_s + pen.text);
    if (!answer.detail.isEmpty()) {
        text += u"<br>"_s + answer.detail.toHtmlEscaped();
    }
    return fullTable(
        u"<tr><td width=\"6\" bgcolor=\"%1\"></td><td bgcolor=\"%2\" style=\"padding:10px 14px\">%3</td></tr>\n"_s.arg(
            pen.fill, pen.tint, text),
        12);
}

QString figuresHtml(const QList<ReportPage::Figure>& figures, const Palette& palette)
{
    QString cells;
    for (const ReportPage::Figure& figure : figures) {
        const bool isZero = figure.count.total() == 0;
        const QString style = isZero ? u"font-size:16px;color:"_s + palette.muted
                                     : u"font-size:16px;font-weight:bold;color:"_s + palette[figure.ink].text;
        cells += uR"(<td width="%1%" valign="top" style="padding:0 8px 0 0">%2<br>%3</td>)"_s.arg(
            QString::number(100 / figures.size()),
            span(u"■ "_s, u"color:"_s + palette[figure.ink].fill) + capitalised(figure.label).toHtmlEscaped(),
            span(figure.count.text(u"\n"), style).replace(u'\n', u"<br>"_s));
    }
    return fullTable(u"<tr>%1</tr>\n"_s.arg(cells), 16);
}

QString barHtml(const ReportPage::Bar& bar, const Palette& palette)
{
    const auto segment = [](int width, const QString& color) {
        return uR"(<td width="%1%" bgcolor="%2" style="font-size:2px;padding:8px 0">&nbsp;</td>)"_s.arg(
            QString::number(width / 10.0), color);
    };
    QString cells;
    int left = 1000;
    const QList<int> widths = widthsOf(bar);
    for (const auto& [part, width] : std::views::zip(bar.parts, widths)) {
        if (width > 0) {
            cells += segment(width, palette[part.first].fill);
            left -= width;
        }
    }
    if (left > 5) {
        cells += segment(left, palette.page);
    }
    return u"<p style=\"margin:8px 0 0 0\">%1 %2</p>\n"_s.arg(bar.label.toHtmlEscaped(),
                                                              span(bar.caption, u"color:"_s + palette.muted)) +
           fullTable(u"<tr>%1</tr>\n"_s.arg(cells), 2);
}

QString cellHtml(const ReportPage::Cell& cell, const Palette& palette)
{
    const QString text = cell.ink == ReportPage::Ink::Plain ? cell.text.toHtmlEscaped()
                                                            : span(cell.text, u"color:"_s + palette[cell.ink].text);
    return text + span(cell.joined().mid(cell.text.size()), u"color:"_s + palette.muted);
}

QString sectionHtml(const ReportPage::Section& section, const Palette& palette)
{
    QString text = u"<h2 style=\"margin:20px 0 2px 0\">%1</h2>\n"_s.arg(span(section.heading, u"font-size:17px"_s)) +
                   paragraph(section.text, palette);
    if (section.rows.isEmpty()) {
        return text;
    }
    const QString style = u"padding:3px 10px 3px 0;border-bottom:1px solid "_s + palette.line;
    QString rows = u"<thead><tr>"_s;
    for (const ReportPage::Column& column : section.columns) {
        rows += uR"(<th width="%1%" align="left" style="%2;font-size:12px;color:%3">%4</th>)"_s.arg(
            QString::number(column.percent), style, palette.muted, column.heading.toHtmlEscaped());
    }
    rows += u"</tr></thead>\n"_s;
    for (const ReportPage::Row& row : section.rows | std::views::take(section.shown)) {
        rows += u"<tr>"_s;
        for (const ReportPage::Cell& cell : row.cells) {
            rows += uR"(<td valign="top" style="%1">%2</td>)"_s.arg(style, cellHtml(cell, palette));
        }
        rows += u"</tr>\n"_s;
    }
    // `QTextDocument` ignores the upper margin of a heading that follows a table.
    const QString more = section.more(section.shown);
    const QString below = more.isEmpty() ? u";margin-bottom:20px"_s : QString();
    return text + fullTable(rows, 2, u"border-collapse:collapse;table-layout:fixed"_s + below) +
           paragraph(more, palette);
}

} // namespace

QString html(const ReportPage& page, Extent extent, ReportPage::Shade shade)
{
    const Palette& palette = Palette::of(shade);
    QString body = u"<h1 style=\"margin:0\">%1</h1>\n"_s.arg(span(page.title, u"font-size:26px"_s)) +
                   paragraph(page.subtitle, palette) + answerHtml(page.answer, palette) +
                   figuresHtml(page.figures, palette);
    for (const ReportPage::Bar& bar : page.bars) {
        body += barHtml(bar, palette);
    }
    for (const ReportPage::Section& section : page.sections) {
        body += sectionHtml(section, palette);
    }
    if (const QList<ReportPage::Section> appendix = page.appendix();
        extent == Extent::WithAppendix && !appendix.isEmpty()) {
        body += u"<h1 style=\"margin:40px 0 0 0;page-break-before:always\">%1</h1>\n"_s.arg(
            span(u"Appendix: the lists in full"_s, u"font-size:22px"_s));
        for (const ReportPage::Section& section : appendix) {
            body += sectionHtml(section, palette);
        }
    }
    // Only browsers understand these rules. `QTextDocument` skips a style sheet for a medium that it does not know.
    return uR"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>%1</title><style>
@media all {
body { max-width: 960px; margin: 32px auto; padding: 0 16px; line-height: 1.35; print-color-adjust: exact; }
table { font-size: inherit; color: inherit; } td { overflow-wrap: anywhere; }
h1, h2 { font-size: inherit; break-after: avoid; } tr { break-inside: avoid; }
}
@media print { body { max-width: none; margin: 0; padding: 0; line-height: 1.17; zoom: 0.75; } }
@page { margin: 14mm; }
</style></head>
<body style="font-family:sans-serif;font-size:14px;color:%2;background-color:%3">
%4</body></html>
)"_s.arg(page.title.toHtmlEscaped(), palette.text(), palette.page, body);
}

} // namespace faultline::report
