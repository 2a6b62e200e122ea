#include "models/items/reportfile.h"

#include "models/formats/reports/pagehtml.h"
#include "models/formats/reports/pagetext.h"
#include "models/formats/textfile.h"
#include "models/items/slide.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/transfer/reporting.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFileInfo>
#include <QFontDatabase>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextTable>

namespace faultline {
namespace {

QString endingOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
}

/// Returns the height in the document at which each page starts, and then the document's end. `QTextDocument` can make
/// pages too, but it breaks them inside a table's row, and between a heading and its table.
QList<qreal> pageEdges(QTextDocument& document, qreal pageHeight)
{
    constexpr qreal paddingOfCell = 3;
    QList<qreal> edges{0};
    qreal lastChance = 0;
    const auto reach = [&](qreal top) {
        if (top - edges.last() > pageHeight && lastChance > edges.last()) {
            edges << lastChance;
        }
        lastChance = top;
    };
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const QTextTable* table = QTextCursor(block).currentTable();
        const QTextTableCell cell = table ? table->cellAt(block.position()) : QTextTableCell();
        const bool startsRow = cell.isValid() && cell.column() == 0 && cell.row() > 1;
        // The appendix's title keeps its first heading with it.
        const bool startsSection =
            block.blockFormat().headingLevel() > 0 && block.previous().blockFormat().headingLevel() != 1;
        if (startsRow || startsSection) {
            reach(document.documentLayout()->blockBoundingRect(block).top() - paddingOfCell);
        }
        if (block.blockFormat().pageBreakPolicy().testFlag(QTextFormat::PageBreak_AlwaysBefore)) {
            edges << lastChance;
        }
    }
    reach(document.size().height());
    return edges << document.size().height();
}

QByteArray pdfOf(const ReportPage& page)
{
    constexpr int footerHeight = 30;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(page.title);
    writer.setCreator(u"Faultline"_s);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({14, 14, 14, 8}, QPageLayout::Millimeter);
    // The page is laid out for a screen's 96 dots to the inch, and printed at three quarters of that size.
    writer.setResolution(128);
    const QSizeF size(writer.width(), writer.height() - footerHeight);

    QTextDocument document;
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setHtml(report::html(page, report::Extent::WithAppendix));
    document.setTextWidth(size.width());
    const QList<qreal> edges = pageEdges(document, size.height());
    QFont footerFont;
    footerFont.setPixelSize(12);
    QPainter painter(&writer);
    for (int index = 0; index + 1 < edges.size(); ++index) {
        if (index > 0) {
            writer.newPage();
        }
        painter.save();
        painter.translate(0, -edges[index]);
        document.drawContents(&painter, {0, edges[index], size.width(), edges[index + 1] - edges[index]});
        painter.restore();
        painter.setFont(footerFont);
        painter.setPen(Qt::darkGray);
        painter.drawText(QRectF(0, size.height(), size.width(), footerHeight), Qt::AlignRight | Qt::AlignBottom,
                         u"Page %1 of %2"_s.arg(index + 1).arg(edges.size() - 1));
    }
    painter.end();
    return bytes.data();
}

Result<QByteArray> bytesOfPage(const ReportPage& page, const QString& path)
{
    const QString ending = endingOf(path);
    if (ending == u"html") {
        return report::html(page, report::Extent::WithAppendix).toUtf8();
    }
    if (ending == u"md") {
        return report::markdown(page).toUtf8();
    }
    if (!isDrawnReport(path)) {
        return fail(u"%1: a report's name ends in .html, .md, .pdf, .png or .csv."_s.arg(path));
    }
    if (QFontDatabase::families().isEmpty()) {
        return fail(u"%1: this computer has no font to draw the report with. Install one, or write .html."_s.arg(path));
    }
    if (ending == u"pdf") {
        return pdfOf(page);
    }
    QBuffer bytes;
    slideOf(page).save(&bytes, "PNG");
    return bytes.data();
}

} // namespace

bool isDrawnReport(const QString& path)
{
    return endingOf(path) == u"pdf" || endingOf(path) == u"png";
}

Result<> writeReportFile(const ReportPage& page, const Table& table, const QString& path, const QString& workspacePath)
{
    if (endingOf(path) == u"csv") {
        return writeReport(table, path, workspacePath);
    }
    return checkExportPath(path, workspacePath)
        .and_then([&] { return bytesOfPage(page, path); })
        .and_then([&](const QByteArray& bytes) { return writeFileBytes(path, bytes); });
}

} // namespace faultline
