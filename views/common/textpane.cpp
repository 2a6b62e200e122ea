#include "views/common/textpane.h"

#include "views/common/widgets.h"

#include <QScrollBar>
#include <QTextTable>

namespace faultline {
namespace {

constexpr qsizetype shownEnd = 6000;

QString clipped(const QString& text)
{
    if (text.size() <= 2 * shownEnd) {
        return text;
    }
    return u"%1\n[%2 characters not shown]\n%3"_s.arg(
        text.first(shownEnd), QString::number(text.size() - (2 * shownEnd)), text.last(shownEnd));
}

QTextCharFormat formatOf(const QFont& font, const QColor& color)
{
    QTextCharFormat format;
    format.setFont(Theme::unshaped(font));
    format.setForeground(color);
    return format;
}

/// Blocks and boxes keep their distance by space above them, which Qt ignores for the block that follows a table.
void startBlock(QTextCursor& cursor, int spaceAbove)
{
    QTextBlockFormat format;
    format.setTopMargin(cursor.atStart() ? 0 : spaceAbove);
    if (cursor.block().length() > 1) {
        cursor.insertBlock(format);
    } else {
        cursor.setBlockFormat(format);
    }
}

/// Inserts `text`. If it begins like `other`, as two values of one variable do, the rest is highlighted.
void insertOutput(QTextCursor cursor, const QString& text, const QString& other, const QColor& mark)
{
    const QTextCharFormat plain = formatOf(Theme::smaller(Theme::codeFont()), Theme::colors().text);
    const qsizetype alike = std::ranges::mismatch(text, other).in1 - text.begin();
    if (alike < 2 || text.contains(other) || other.contains(text)) {
        cursor.insertText(clipped(text), plain);
        return;
    }
    QTextCharFormat differing = plain;
    differing.setBackground(mark);
    differing.setFontWeight(QFont::Bold);
    cursor.insertText(clipped(text.first(alike)), plain);
    cursor.insertText(clipped(text.sliced(alike)), differing);
}

/// Inserts a row with one box for each text, under its title if there are titles.
void insertBoxes(QTextCursor& cursor, const QStringList& titles, const QStringList& texts, const QFont& font)
{
    const int columns = (int(texts.size()) * 2) - 1; // An empty column separates each box from the next.
    QList<QTextLength> widths(columns, QTextLength(QTextLength::PercentageLength, 2));
    for (int column = 0; column < columns; column += 2) {
        widths[column] = QTextLength(QTextLength::PercentageLength, (102.0 / double(texts.size())) - 2);
    }
    QTextTableFormat format;
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(0);
    format.setTopMargin(4);
    format.setBottomMargin(10);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    format.setColumnWidthConstraints(widths);
    QTextTable* table = cursor.insertTable(titles.isEmpty() ? 1 : 2, columns, format);

    QTextTableCellFormat box;
    box.setBackground(Theme::colors().window);
    box.setPadding(6);
    for (int index = 0; index < texts.size(); ++index) {
        if (!titles.isEmpty()) {
            table->cellAt(0, index * 2)
                .firstCursorPosition()
                .insertText(titles[index], formatOf(font, Theme::colors().muted));
        }
        QTextTableCell cell = table->cellAt(table->rows() - 1, index * 2);
        cell.setFormat(box);
        insertOutput(cell.firstCursorPosition(), texts[index], texts.value(1 - index),
                     index == 0 ? Theme::colors().oldMark : Theme::colors().newMark);
    }
    cursor.movePosition(QTextCursor::End);
}

} // namespace

void TextPane::Page::heading(const QString& title, const QString& remark, Tone tone)
{
    m_parts << Part{Kind::Heading, {title, remark}, tone};
}

void TextPane::Page::text(const QString& text)
{
    if (!text.isEmpty()) {
        m_parts << Part{Kind::Text, {text}};
    }
}

void TextPane::Page::note(const QString& text)
{
    if (!text.isEmpty()) {
        m_parts << Part{Kind::Note, {text}};
    }
}

void TextPane::Page::code(const QString& text)
{
    m_parts << Part{Kind::Code, {text.endsWith(u'\n') ? text.chopped(1) : text}};
}

void TextPane::Page::sideBySide(const QString& leftTitle, const QString& left, const QString& rightTitle,
                                const QString& right)
{
    constexpr qsizetype halfWidth = 34;
    if (std::ranges::all_of((left + u'\n' + right).split(u'\n'),
                            [](const QString& line) { return line.size() <= halfWidth; })) {
        m_parts << Part{Kind::Boxes, {leftTitle, rightTitle, left, right}};
    } else {
        m_parts << Part{Kind::Boxes, {leftTitle, left}} << Part{Kind::Boxes, {rightTitle, right}};
    }
}

TextPane::TextPane(const QString& name, const QString& accessibleName, QWidget* parent) : QTextBrowser(parent)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::NoFrame);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    document()->setDocumentMargin(widgets::margin);
    // The scroll bar always keeps its room. If it came and went, a page would be laid out three times to find its
    // width.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    QScrollBar* const bar = verticalScrollBar();
    bar->setEnabled(false);
    connect(bar, &QScrollBar::rangeChanged, bar, [bar](int first, int last) { bar->setEnabled(last > first); });
    connect(&Theme::instance(), &Theme::changed, this, &TextPane::render);
}

void TextPane::setPageLazily(std::function<Page()> build)
{
    if (isVisible()) {
        setPage(build());
    } else {
        m_build = std::move(build);
    }
}

void TextPane::setPage(const Page& page)
{
    m_build = nullptr;
    if (std::exchange(m_parts, page.m_parts) != m_parts) {
        render();
    }
}

void TextPane::showEvent(QShowEvent* event)
{
    QTextBrowser::showEvent(event);
    if (m_build) {
        setPage(m_build());
    }
    if (m_outdated) {
        render();
    }
}

void TextPane::render()
{
    m_outdated = !isVisible();
    if (m_outdated) {
        return;
    }
    const Colors& colors = Theme::colors();
    clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const auto& [kind, texts, tone] : std::as_const(m_parts)) {
        switch (kind) {
        case Page::Kind::Heading:
            startBlock(cursor, 14);
            cursor.insertText(texts[0], formatOf(Theme::bolder(font()), colors.text));
            cursor.insertText(texts[1].isEmpty() ? QString() : u"   "_s + texts[1],
                              formatOf(font(), Theme::colorOf(tone)));
            break;
        case Page::Kind::Text:
        case Page::Kind::Note:
            startBlock(cursor, 3);
            cursor.insertText(clipped(texts[0]),
                              formatOf(font(), kind == Page::Kind::Text ? colors.text : colors.muted));
            break;
        case Page::Kind::Code: insertBoxes(cursor, {}, texts, font()); break;
        case Page::Kind::Boxes:
            insertBoxes(cursor, texts.first(texts.size() / 2), texts.last(texts.size() / 2), font());
            break;
        }
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

} // namespace faultline
