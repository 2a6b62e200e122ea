#include "views/tickets/renderedtext.h"

#include "views/common/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QtMath>

namespace faultline {

RenderedText::RenderedText(const QString& name, QWidget* parent) : QTextEdit(parent)
{
    setObjectName(name);
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setUndoRedoEnabled(false);
    document()->setIndentWidth(fontMetrics().height());
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) { setFixedHeight(qCeil(size.height())); });
    connect(&Theme::instance(), &Theme::changed, this, &RenderedText::rebuild);
}

void RenderedText::render(const QString& text, Form form)
{
    if (text != m_text || form != m_form) {
        m_text = text;
        m_form = form;
        rebuild();
    }
}

void RenderedText::rebuild()
{
    if (m_form == Form::Markdown) {
        document()->setDefaultFont(font());
        document()->setMarkdown(m_text, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                            QTextDocument::MarkdownNoHTML);
        styleBlocks();
        return;
    }
    document()->setPlainText(m_text);
    QFont title = Theme::bolder(font());
    title.setPointSizeF(font().pointSizeF() * 1.15);
    QTextCharFormat look;
    look.setFont(m_form == Form::Title ? title : Theme::codeFont());
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.setCharFormat(look);
}

/// Sets code apart, and lets its long lines wrap, since the text has no scroll bar of its own.
void RenderedText::styleBlocks()
{
    constexpr int spacing = 4;
    QTextCharFormat codeLook;
    codeLook.setFont(Theme::codeFont());
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(isCode || !block.previous().isValid() ? 0 : spacing);
        format.setBottomMargin(isCode ? 0 : spacing);
        format.setNonBreakableLines(false);
        cursor.setPosition(block.position());
        if (isCode) {
            format.setBackground(Theme::colors().window);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.setCharFormat(codeLook);
        }
        cursor.setBlockFormat(format);
    }
    cursor.endEditBlock();
}

void RenderedText::mouseDoubleClickEvent(QMouseEvent*)
{
    emit doubleClicked();
}

void RenderedText::wheelEvent(QWheelEvent* event)
{
    event->ignore(); // The whole ticket scrolls instead.
}

} // namespace faultline
