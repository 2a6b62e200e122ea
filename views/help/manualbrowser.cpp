#include "views/help/manualbrowser.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QResource>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace faultline {
namespace {

constexpr int widestPicture = 720;

/// Calls `visit` for each heading of the document.
void forHeadings(const QTextDocument& document,
                 const std::function<void(const QTextBlock&, const ManualBrowser::Heading&)>& visit)
{
    static const QRegularExpression punctuation(uR"([^\w\- ])"_s, QRegularExpression::UseUnicodePropertiesOption);
    QHash<QString, int> uses;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (const int level = block.blockFormat().headingLevel(); level > 0) {
            const QString anchor = block.text().toLower().remove(punctuation).replace(u' ', u'-');
            const int earlier = uses[anchor]++;
            visit(block, {block.text(), earlier == 0 ? anchor : u"%1-%2"_s.arg(anchor).arg(earlier), level});
        }
    }
}

bool isCodeBlock(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void styleBlock(const QTextBlock& block, int line)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCodeBlock(block)) {
        format.setBackground(Theme::colors().window);
        format.setNonBreakableLines(false);
        format.setTopMargin(isCodeBlock(block.previous()) ? 0 : line * 0.5);
        format.setBottomMargin(isCodeBlock(block.next()) ? 0 : line * 0.5);
    } else if (format.headingLevel() > 0) {
        format.setTopMargin(block.blockNumber() == 0 ? 0 : line * 1.5);
        format.setBottomMargin(line * 0.5);
    } else if (!cursor.currentTable() && !block.text().contains(QChar::ObjectReplacementCharacter)) {
        format.setLineHeight(120, QTextBlockFormat::ProportionalHeight);
    }
    cursor.setBlockFormat(format);
}

/// Gives code the application's code font, and keeps pictures within the page.
void styleFragments(const QTextBlock& block)
{
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        if (range.format.isImageFormat()) {
            QTextImageFormat picture = range.format.toImageFormat();
            picture.setMaximumWidth(QTextLength(QTextLength::PercentageLength, 100));
            cursor.setCharFormat(picture);
        } else if (range.format.fontFixedPitch() || isCodeBlock(block)) {
            QTextCharFormat code;
            code.setFontFamilies(Theme::codeFont().families());
            code.setFontPointSize(Theme::codeFont().pointSizeF());
            cursor.mergeCharFormat(code);
        }
    }
}

void styleTable(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(widgets::gap);
    format.setBottomMargin(widgets::gap);
    table.setFormat(format);
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat look = cell.format().toTableCellFormat();
        look.setBottomBorder(1);
        look.setBottomBorderBrush(Theme::colors().line);
        look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        if (cell.row() == 0) {
            look.setBackground(Theme::colors().window);
        }
        cell.setFormat(look);
    }
}

} // namespace

ManualBrowser::ManualBrowser(QWidget* parent) : QTextBrowser(parent)
{
    setObjectName(u"manualPage"_s);
    setAccessibleName(u"The manual's page"_s);
    setFrameShape(QFrame::NoFrame);
    setOpenExternalLinks(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::sourceChanged, this, &ManualBrowser::finishPage);
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        const qreal place = qreal(verticalScrollBar()->value()) / std::max(1, verticalScrollBar()->maximum());
        reload();
        verticalScrollBar()->setValue(qRound(place * verticalScrollBar()->maximum()));
    });
}

QUrl ManualBrowser::addressOf(const QString& page, const QString& anchor)
{
    return QUrl(u"qrc:/manual/"_s + page + (anchor.isEmpty() ? QString() : u'#' + anchor));
}

QList<ManualBrowser::Heading> ManualBrowser::headingsOf(const QString& page)
{
    QTextDocument document;
    document.setMarkdown(QString::fromUtf8(QResource(u":/manual/"_s + page).uncompressedData()));
    QList<Heading> headings;
    forHeadings(document, [&](const QTextBlock&, const Heading& heading) { headings << heading; });
    return headings;
}

QVariant ManualBrowser::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) {
        return resource;
    }
    // The browser's own scaling would make the text in a screenshot unreadable.
    QImage picture = QImage::fromData(resource.toByteArray());
    if (picture.width() > widestPicture) {
        picture = picture.scaledToWidth(qRound(widestPicture * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
    }
    return picture;
}

/// Qt reads Markdown without giving its headings anchors, and with little spacing. This adds both.
void ManualBrowser::finishPage(const QUrl& address)
{
    QTextCursor edit(document());
    edit.beginEditBlock();
    document()->setDocumentMargin(2 * widgets::margin);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleBlock(block, fontMetrics().height());
        styleFragments(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table);
        }
    }
    forHeadings(*document(), [](const QTextBlock& block, const Heading& heading) {
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({heading.anchor});
        cursor.mergeCharFormat(anchor);
    });
    edit.endEditBlock();
    document()->documentLayout()->documentSize(); // This lays the whole page out, so that any place can be scrolled to.
    scrollToAnchor(address.fragment());
}

} // namespace faultline
