#include "views/transfer/reportexport.h"

#include "models/state/transfer/exporter.h"
#include "views/common/dialogs.h"

#include <QBuffer>
#include <QPainter>
#include <QTextDocument>

namespace faultline {
namespace {

QByteArray pictureOf(const QString& html)
{
    constexpr qreal scale = 1.5;
    QTextDocument document;
    document.setDocumentMargin(16);
    document.setHtml(html);
    document.setTextWidth(2000);
    document.setTextWidth(document.idealWidth());
    QImage picture((document.size() * scale).toSize(), QImage::Format_RGB32);
    picture.fill(Qt::white);
    QPainter painter(&picture);
    painter.scale(scale, scale);
    document.drawContents(&painter);
    painter.end();
    QBuffer bytes;
    return picture.save(&bytes, "PNG") ? bytes.data() : QByteArray();
}

void choosePageFile(const QString& subject, QWidget* parent, std::function<void(const QString&)> chosen)
{
    static const QRegularExpression unsafe(uR"([^a-z0-9]+)"_s);
    dialogs::chooseFileToWrite(
        parent, u"Export"_s,
        u"HTML (*.html);;PDF (*.pdf);;Markdown (*.md);;Picture for a slide (*.png);;All rows as CSV (*.csv)"_s,
        subject.toLower().replace(unsafe, u"-"_s) + u".html"_s, std::move(chosen));
}

} // namespace

void exportReport(Exporter& exporter, const Table& table, const QString& baseName, QWidget* parent)
{
    const QString filter = u"HTML (*.html);;Markdown (*.md);;CSV (*.csv);;Picture (*.png)"_s;
    dialogs::chooseFileToWrite(
        parent, u"Export"_s, filter, baseName + u".html"_s,
        [&exporter, table](const QString& path) { exporter.saveReport(table, path, pictureOf); });
}

void exportComparison(Exporter& exporter, const ComparisonPtr& comparison, QWidget* parent)
{
    choosePageFile(comparison->pairing.newer.label() + u" report"_s, parent,
                   [&exporter, comparison](const QString& path) { exporter.saveComparison(comparison, path); });
}

void exportReleases(Exporter& exporter, const Releases& releases, const QList<ChangeTally>& tallies, QWidget* parent)
{
    choosePageFile(releases.family + u" releases"_s, parent, [&exporter, releases, tallies](const QString& path) {
        exporter.saveReleases(releases, tallies, path);
    });
}

} // namespace faultline
