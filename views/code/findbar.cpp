#include "views/code/findbar.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace faultline {

FindBar::FindBar(QPlainTextEdit* editor, QWidget* parent)
    : QFrame(parent),
      m_editor(editor),
      m_field(widgets::lineField(u"findText"_s, u"Find in the program"_s)),
      m_count(widgets::label(u"findCount"_s, u"muted"_s))
{
    QPushButton* previous = widgets::button(u"findPrevious"_s, u"Previous"_s, u"link"_s);
    QPushButton* next = widgets::button(u"findNext"_s, u"Next"_s, u"link"_s);
    QPushButton* close = widgets::button(u"findClose"_s, u"Close"_s, u"link"_s);
    setLayout(widgets::row({m_field, m_count, previous, next, close}));
    layout()->setContentsMargins(widgets::gap, 4, widgets::gap, 4);
    setProperty("role", u"bar"_s);
    m_field->setAccessibleName(m_field->placeholderText());
    hide();

    connect(m_field, &QLineEdit::textChanged, this, [this] { find(m_editor->textCursor().selectionStart(), {}); });
    connect(previous, &QPushButton::clicked, this, &FindBar::findPrevious);
    connect(next, &QPushButton::clicked, this, &FindBar::findNext);
    connect(close, &QPushButton::clicked, this, &FindBar::dismiss);
    connect(&Theme::instance(), &Theme::changed, this, &FindBar::markMatches);
}

void FindBar::setEditor(QPlainTextEdit* editor)
{
    m_editor = editor;
    markMatches();
}

void FindBar::open()
{
    show();
    const QString selected = m_editor->textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) {
        m_field->setText(selected);
    }
    m_field->selectAll();
    m_field->setFocus();
    markMatches();
}

void FindBar::findNext()
{
    if (m_field->text().isEmpty()) {
        open();
    } else {
        find(m_editor->textCursor().selectionEnd(), {});
    }
}

void FindBar::findPrevious()
{
    if (m_field->text().isEmpty()) {
        open();
    } else {
        find(m_editor->textCursor().selectionStart(), QTextDocument::FindBackward);
    }
}

void FindBar::find(int from, QTextDocument::FindFlags flags)
{
    const QTextDocument* document = m_editor->document();
    QTextCursor found = document->find(m_field->text(), from, flags);
    if (found.isNull()) {
        found = document->find(m_field->text(), flags ? document->characterCount() - 1 : 0, flags);
    }
    if (found.isNull()) {
        found = m_editor->textCursor();
        found.setPosition(found.selectionStart());
    }
    m_editor->setTextCursor(found);
    m_editor->horizontalScrollBar()->setValue(0); // The view scrolls only as far right as the match needs.
    m_editor->ensureCursorVisible();
    markMatches();
}

void FindBar::markMatches()
{
    constexpr qsizetype maxMarks = 2000;
    const QString text = isHidden() ? QString() : m_field->text();
    QList<QTextEdit::ExtraSelection> marks;
    qsizetype current = 0;
    QTextCharFormat format;
    format.setBackground(Theme::colors().selection);
    for (QTextCursor found = m_editor->document()->find(text); !found.isNull() && marks.size() < maxMarks;
         found = m_editor->document()->find(text, found)) {
        marks << QTextEdit::ExtraSelection{found, format};
        current = found == m_editor->textCursor() ? marks.size() : current;
    }
    m_editor->setExtraSelections(marks);
    if (marks.isEmpty()) {
        m_count->setText(text.isEmpty() ? QString() : u"No match"_s);
    } else {
        m_count->setText(current == 0 ? u"%1 found"_s.arg(marks.size()) : u"%1 of %2"_s.arg(current).arg(marks.size()));
    }
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            findPrevious();
        } else {
            findNext();
        }
    } else {
        QFrame::keyPressEvent(event);
    }
}

void FindBar::dismiss()
{
    m_editor->setFocus();
    hide();
    markMatches();
}

} // namespace faultline
