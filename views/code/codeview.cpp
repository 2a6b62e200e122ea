#include "views/code/codeview.h"

#include "models/domain/program/comments.h"
#include "views/code/highlighter.h"
#include "views/common/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace faultline {
namespace {

constexpr int longHeader = 7;
constexpr int gutterPadding = 8;
constexpr int markSize = 8;
constexpr int tabColumns = 8;
constexpr int shortestFold = 3;

/// Returns the first line of a long header comment to hide, counted from 0, and how many to hide. The header's first
/// words stay visible, to show what is folded. So does the `*/` that ends it, or the program would look commented out.
std::pair<int, int> foldOfHeader(const QString& text, Syntax syntax)
{
    const int header = leadingCommentLines(text, syntax);
    if (header < longHeader) {
        return {0, 0};
    }
    const QStringList lines = text.section(u'\n', 0, header - 1).split(u'\n');
    CommentState state;
    int first = 0;
    for (bool hasWords = false; !hasWords && first < shortestFold; ++first) {
        blankComments(lines[first], syntax, state);
        hasWords = std::ranges::any_of(lines[first], [](QChar each) { return each.isLetterOrNumber(); });
    }
    int closing = header - 1;
    while (closing >= first && !lines[closing].contains(u"*/")) {
        --closing;
    }
    if (!state.inBlock || closing < first) {
        return {first, header - first};
    }
    if (closing - first < shortestFold) {
        return {closing + 1, header - closing - 1}; // The block is short, and line comments follow it.
    }
    return {first, closing - first};
}

} // namespace

CodeView::CodeView(const QString& name, QWidget* parent)
    : QPlainTextEdit(parent), m_highlighter(new Highlighter(document())), m_gutter(new QWidget(this))
{
    setObjectName(name);
    setFont(Theme::codeFont());
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(u' ') * tabColumns);
    setTabChangesFocus(true);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_gutter->installEventFilter(this);

    // An edit can change the colours of every line below it.
    connect(this, &QPlainTextEdit::textChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { setMarks({}); });
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!textCursor().block().isVisible()) {
            setFolded(false);
        }
    });
}

void CodeView::setSource(const QString& text, Syntax syntax)
{
    load(text, syntax, {}, {});
}

void CodeView::setText(const QString& text, const QString& definitionName)
{
    load(text, Syntax::Plain, definitionName, {});
}

void CodeView::setSyntax(Syntax syntax)
{
    m_highlighter->setSyntax(syntax);
    placeGutter();
    viewport()->update();
}

void CodeView::setLines(const QStringList& lines, Syntax syntax, QList<LineLook> looks)
{
    load(lines.join(u'\n') + u'\n', syntax, {}, std::move(looks));
}

void CodeView::setMarks(const QMap<int, Mark>& marks)
{
    if (std::exchange(m_marks, marks) != marks) {
        placeGutter();
        m_gutter->update();
    }
}

QColor CodeView::bandOf(const QTextBlock& block) const
{
    if (const auto tint = m_looks.value(block.blockNumber()).tint) {
        return Theme::colors().*tint;
    }
    return m_highlighter->isDirective(block) ? Theme::colors().directiveBand : QColor();
}

void CodeView::load(const QString& text, Syntax syntax, const QString& definitionName, QList<LineLook> looks)
{
    m_looks = std::move(looks);
    m_marks.clear();
    m_foldableLines = 0;
    m_highlighter->setSyntax(syntax, definitionName);
    // Unless it centres, the view lays out its last screenful to size the scroll bar, after each step of loading.
    setCenterOnScroll(true);
    setPlainText(text.endsWith(u'\n') ? text.chopped(1) : text);
    if (m_looks.isEmpty()) {
        std::tie(m_firstFoldable, m_foldableLines) = foldOfHeader(text, syntax);
    }
    setFolded(m_foldableLines > 0);
    placeGutter();
    if (isVisible()) {
        // Laying out the lines in view sizes the horizontal scroll bar. During a paint, that would need another frame.
        forVisibleBlocks([](const QTextBlock&, const QRectF&) {});
    }
    setCenterOnScroll(false);
}

void CodeView::setFolded(bool folded)
{
    m_folded = folded;
    const int end = m_firstFoldable + m_foldableLines;
    if (folded && textCursor().blockNumber() < end) {
        moveCursor(QTextCursor::Start);
    }
    for (int number = m_firstFoldable; number < end; ++number) {
        document()->findBlockByNumber(number).setVisible(!folded);
    }
    if (m_foldableLines > 0) {
        document()->markContentsDirty(0, document()->findBlockByNumber(end).position());
        verticalScrollBar()->setValue(0);
    }
    viewport()->update();
    emit foldChanged();
}

void CodeView::forVisibleBlocks(const std::function<void(const QTextBlock&, const QRectF&)>& visit)
{
    qreal top = contentOffset().y();
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && top <= viewport()->height(); block = block.next()) {
        m_highlighter->highlightThrough(block);
        // This call also lays the block out. Qt's own painting does that to folded blocks too.
        const qreal height = blockBoundingRect(block).height();
        if (block.isVisible()) {
            visit(block, QRectF(0, top, viewport()->width(), block.layout()->boundingRect().height()));
            top += height;
        }
    }
}

void CodeView::paintEvent(QPaintEvent* event)
{
    {
        QPainter painter(viewport());
        forVisibleBlocks([&](const QTextBlock& block, const QRectF& rect) {
            if (const QColor band = bandOf(block); band.isValid()) {
                painter.fillRect(rect, band);
            }
            if (m_folded && block.blockNumber() == m_firstFoldable - 1) {
                painter.setPen(QPen(Theme::colors().faint, 1, Qt::DashLine));
                painter.drawLine(rect.bottomLeft(), rect.bottomRight());
            }
        });
    }
    QPlainTextEdit::paintEvent(event);
}

void CodeView::resizeEvent(QResizeEvent* event)
{
    placeGutter(); // This comes first, because lines wrap in the width that the gutter leaves.
    QPlainTextEdit::resizeEvent(event);
}

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        setTabStopDistance(QFontMetricsF(font()).horizontalAdvance(u' ') * tabColumns);
        placeGutter();
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    if (watched == m_gutter && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = m_marks.value(cursorForPosition({0, help->y()}).blockNumber() + 1).text;
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : Qt::convertFromPlainText(text), m_gutter);
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::placeGutter()
{
    const int highest = m_looks.isEmpty() ? blockCount() : std::ranges::max(m_looks, {}, &LineLook::number).number;
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(10, highest))) + (2 * gutterPadding) +
                      (m_marks.isEmpty() ? 0 : markSize);
    if (viewportMargins().left() != width) {
        setViewportMargins(width, 0, 0, 0);
    }
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void CodeView::paintGutter()
{
    const Colors& colors = Theme::colors();
    QPainter painter(m_gutter);
    painter.setFont(font());
    painter.fillRect(m_gutter->rect(), colors.base);
    painter.setClipRect(0, 0, m_gutter->width(), viewport()->height());
    forVisibleBlocks([&](const QTextBlock& block, QRectF rect) {
        const bool directive = m_highlighter->isDirective(block);
        rect.setWidth(m_gutter->width());
        if (const QColor band = bandOf(block); band.isValid()) {
            painter.fillRect(rect, band);
        }
        const int number = m_looks.value(block.blockNumber(), {block.blockNumber() + 1}).number;
        painter.setPen(directive ? colors.directiveName : colors.faint);
        painter.drawText(rect.adjusted(0, 0, -gutterPadding, 0), Qt::AlignRight,
                         number > 0 ? QString::number(number) : QString());
        if (const auto mark = m_marks.constFind(number); mark != m_marks.cend()) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(mark->matters ? colors.failure : colors.muted);
            painter.setBrush(mark->matters ? QBrush(colors.failure) : Qt::NoBrush);
            painter.drawEllipse(QRectF(gutterPadding / 2.0, rect.center().y() - (markSize / 2.0), markSize, markSize));
        }
    });
}

} // namespace faultline
