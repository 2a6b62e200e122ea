#include "views/common/livefield.h"

#include "views/common/widgets.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace faultline {

LiveField::LiveField(Editor& editor, QWidget* widget, Saving saving, Getter getter, TypedText::Setter setter)
    : QObject(widget),
      m_line(qobject_cast<QLineEdit*>(widget)),
      m_text(qobject_cast<QPlainTextEdit*>(widget)),
      m_typed(editor, saving, std::move(getter), std::move(setter), [this] { return text(); })
{
    const auto noteTyping = [this] {
        if (!m_showing) {
            m_typed.noteTyping();
        }
    };
    widget->installEventFilter(this);
    if (m_line) {
        connect(m_line, &QLineEdit::textChanged, this, noteTyping);
        connect(m_line, &QLineEdit::returnPressed, &m_typed, &TypedText::finish);
    } else {
        connect(m_text, &QPlainTextEdit::textChanged, this, noteTyping);
    }
    connect(&m_typed, &TypedText::textToShow, this, &LiveField::showText);
    m_typed.showStored();
    connect(&m_typed, &TypedText::refusalChanged, this,
            [this, widget] { widgets::restyle(widget, "unsaved", m_typed.isRefused()); });
}

QString LiveField::text() const
{
    return m_line ? m_line->text() : m_text->toPlainText();
}

/// Returns false for Undo or Redo if the widget has no step of its own, which leaves the key to the window.
bool LiveField::handlesKey(const QKeyEvent& key) const
{
    if (key.matches(QKeySequence::Undo)) {
        return m_line ? m_line->isUndoAvailable() : m_text->document()->isUndoAvailable();
    }
    if (key.matches(QKeySequence::Redo)) {
        return m_line ? m_line->isRedoAvailable() : m_text->document()->isRedoAvailable();
    }
    return true;
}

/// Once the typing has ended, it is a step of the window's history. Undoing it in the widget too would store a new
/// edit.
void LiveField::forgetOwnSteps()
{
    if (m_text) {
        m_text->document()->clearUndoRedoStacks();
    } else if (m_line->isUndoAvailable() || m_line->isRedoAvailable()) {
        const QScopedValueRollback showing(m_showing, true);
        const int cursor = m_line->cursorPosition();
        m_line->setText(m_line->text());
        m_line->setCursorPosition(cursor);
    }
}

bool LiveField::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        return !handlesKey(*static_cast<QKeyEvent*>(event));
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        m_typed.leave();
        forgetOwnSteps();
    }
    return event->type() == QEvent::KeyPress && handleKeyPress(*static_cast<QKeyEvent*>(event));
}

/// Returns true if the widget should not get the key.
bool LiveField::handleKeyPress(const QKeyEvent& key)
{
    if (key.key() == Qt::Key_Escape) {
        m_typed.drop();
    }
    const bool insists = (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) &&
                         key.modifiers().testFlag(Qt::ControlModifier) && m_typed.isRefused();
    if (insists) {
        m_typed.insist();
    }
    return insists;
}

void LiveField::showText(const QString& stored, bool isAnotherFinding)
{
    // A blank that has just been typed must not vanish because the stored value is trimmed.
    const bool onlyTidied = m_line && m_typed.isMidEdit() && stored == text().simplified();
    // Setting the text also clears the widget's own undo steps, which belong to the finding before.
    const bool hasSteps = m_line ? m_line->isUndoAvailable() || m_line->isRedoAvailable()
                                 : m_text->document()->isUndoAvailable() || m_text->document()->isRedoAvailable();
    if (!(isAnotherFinding && hasSteps) && (stored == text() || (onlyTidied && !isAnotherFinding))) {
        return;
    }
    const QScopedValueRollback showing(m_showing, true);
    if (m_text) {
        m_text->setPlainText(stored);
        if (m_text->hasFocus() && !isAnotherFinding) {
            m_text->moveCursor(QTextCursor::End);
        }
        return;
    }
    m_line->setText(stored);
    if (!m_line->hasFocus()) {
        m_line->setCursorPosition(0);
    }
}

} // namespace faultline
