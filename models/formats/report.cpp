#include "models/formats/report.h"

namespace faultline::report {
namespace {

/// Returns the escaped texts of the heading row, followed by those of each row.
QList<QStringList> textsOf(const Table& table, const std::function<QString(QString)>& escape)
{
    QList<QStringList> rows(table.rows + 1);
    for (qsizetype row = -1; row < table.rows; ++row) {
        for (qsizetype column = 0; column < table.columns.size(); ++column) {
            rows[row + 1] << escape(row < 0 ? QString(table.columns[column]).replace(u'\n', u", "_s)
                                            : table.at(row, column).text);
        }
    }
    return rows;
}

QString csvField(QString text)
{
    static const QRegularExpression formula(uR"(\A(?:\s*[-+=@]|[\t\r]))"_s);
    static const QRegularExpression needsQuotes(uR"([",;\r\n])"_s);
    if (text.contains(formula)) {
        text.prepend(u'\'');
    }
    return text.contains(needsQuotes) ? u'"' + text.replace(u'"', uR"("")"_s) + u'"' : text;
}

QString styleOf(Tile tile)
{
    switch (tile) {
    case Tile::FailsLike: return u"background:#c93f10;color:#fff"_s;
    case Tile::FailsDifferently: return u"background:#fbdccd;color:#9c300a"_s;
    case Tile::Correct: return u"background:#d7f2e9;color:#005c44"_s;
    case Tile::Doubt: return u"background:#e9e4fa;color:#4b3a9e"_s;
    default: return u"color:#6b7280"_s;
    }
}

} // namespace

QString markdownText(const QString& text)
{
    static const QRegularExpression markup(uR"([\\`*_{}\[\]<>|#&~!$@]|^[-+])"_s);
    QString escaped;
    qsizetype copied = 0;
    const QString line = text.simplified();
    for (const QRegularExpressionMatch& match : markup.globalMatch(line)) {
        escaped += line.mid(copied, match.capturedStart() - copied) + u'\\';
        copied = match.capturedStart();
    }
    return escaped + line.mid(copied);
}

QString markdown(const Table& table)
{
    QString text = u"# %1\n\n"_s.arg(markdownText(table.title));
    for (const QString& note : table.notes) {
        text += markdownText(note) + u"\n\n"_s;
    }
    QList<QStringList> rows = textsOf(table, markdownText);
    rows.insert(1, QStringList(table.columns.size(), u"---"_s));
    for (const QStringList& row : std::as_const(rows)) {
        text += u"| "_s + row.join(u" | "_s) + u" |\n"_s;
    }
    return text;
}

QString html(const Table& table)
{
    QString text = uR"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>%1</title><style>
body { font-family: sans-serif; color: #1b1f24; background: #fff; }
table { border-collapse: collapse; }
th, td { border: 1px solid #d5d9de; padding: 4px 8px; text-align: left; }
</style></head><body>
<h2>%1</h2>
)"_s.arg(table.title.toHtmlEscaped());
    for (const QString& note : table.notes) {
        text += u"<p>%1</p>\n"_s.arg(note.toHtmlEscaped());
    }
    text += u"<table>\n<tr>"_s;
    for (const QString& column : table.columns) {
        text += u"<th>%1</th>"_s.arg(column.toHtmlEscaped().replace(u'\n', u"<br>"_s));
    }
    for (qsizetype row = 0; row < table.rows; ++row) {
        text += u"</tr>\n<tr>"_s;
        for (qsizetype column = 0; column < table.columns.size(); ++column) {
            const Table::Entry entry = table.at(row, column);
            text += (entry.tile ? u"<td style=\"%1\">"_s.arg(styleOf(*entry.tile)) : u"<td>"_s) +
                    entry.text.toHtmlEscaped() + u"</td>"_s;
        }
    }
    return text + u"</tr>\n</table>\n</body></html>\n"_s;
}

QString csv(const Table& table)
{
    QString text;
    for (const QStringList& row : textsOf(table, csvField)) {
        text += row.join(u',') + u"\r\n"_s;
    }
    return text;
}

QString plain(const Table& table)
{
    const QList<QStringList> rows = textsOf(table, std::identity());
    QList<qsizetype> widths(table.columns.size());
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size() + 2);
        }
    }
    QString text;
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            text += row[column].leftJustified(widths[column]);
        }
        text += u'\n';
    }
    return text;
}

} // namespace faultline::report
