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
#include <QTextDocument>

namespace faultline {
namespace {

QString endingOf(const QString& path)
{
    return QFileInfo(path).suffix().toLower();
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
    document.setPageSize(size);
    QFont footerFont;
    footerFont.setPixelSize(12);
    QPainter painter(&writer);
    for (int index = 0; index < document.pageCount(); ++index) {
        if (index > 0) {
            writer.newPage();
        }
        painter.save();
        painter.translate(0, -index * size.height());
        document.drawContents(&painter, {{0, index * size.height()}, size});
        painter.restore();
        painter.setFont(footerFont);
        painter.setPen(Qt::darkGray);
        painter.drawText(QRectF(0, size.height(), size.width(), footerHeight), Qt::AlignRight | Qt::AlignBottom,
                         u"Page %1 of %2"_s.arg(index + 1).arg(document.pageCount()));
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
