#include "views/decide/livefield.h"

#include "models/state/desk.h"
#include "views/common/widgets.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QUuid>

namespace faultline {

using namespace std::chrono_literals;

LiveField::LiveField(Desk& desk, QWidget* widget, Saving saving, Getter getter, Setter setter)
    : QObject(widget),
      m_desk(desk),
      m_widget(widget),
      m_line(qobject_cast<QLineEdit*>(widget)),
      m_text(qobject_cast<QPlainTextEdit*>(widget)),
      m_saving(saving),
      m_getter(std::move(getter)),
      m_setter(std::move(setter))
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(500ms);
    m_pause.callOnTimeout(this, [this] { store(Errors::Hold); });
    widget->installEventFilter(this);
    if (m_line) {
        connect(m_line, &QLineEdit::textChanged, this, &LiveField::noteTyping);
        connect(m_line, &QLineEdit::returnPressed, this, &LiveField::finish);
    } else {
        connect(m_text, &QPlainTextEdit::textChanged, this, &LiveField::noteTyping);
    }
    connect(&desk, &Desk::flushingEdits, this, &LiveField::finish);
    connect(&desk, &Desk::currentChanged, this, &LiveField::showStored);
    connect(&desk, &Desk::abandoning, this, [this] {
        m_refused.clear();
        ++m_workspace;
    });
    if (desk.current()) {
        showStored();
    }
}

QString LiveField::text() const
{
    return m_line ? m_line->text() : m_text->toPlainText();
}

/// With nothing of its own to undo or redo, the widget leaves the key to the window.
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

bool LiveField::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        return !handlesKey(*static_cast<QKeyEvent*>(event));
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        finish();
        if (std::exchange(m_keepsEdited, false)) {
            showStored();
        }
    }
    return event->type() == QEvent::KeyPress && handleKeyPress(*static_cast<QKeyEvent*>(event));
}

/// Returns true if the widget should not get the key.
bool LiveField::handleKeyPress(const QKeyEvent& key)
{
    const bool isRefused = m_refused.contains(m_id);
    if (key.key() == Qt::Key_Escape && (isRefused || m_saving == Saving::WhenDone)) {
        forgetRefusal(m_id);
        m_dirty = false;
        m_keepsEdited = false;
        showStored();
    }
    const bool insists = (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) &&
                         key.modifiers().testFlag(Qt::ControlModifier) && isRefused;
    if (insists && m_wayToInsist.isEmpty()) {
        storeRefusedOver(m_refused[m_id].newer);
    }
    return insists;
}

void LiveField::keepEditing(const ShownPtr& shown)
{
    if (shown->id == m_id && m_widget->hasFocus()) {
        m_edited = shown;
        m_keepsEdited = true;
    }
}

void LiveField::storeRefusedOver(const ShownPtr& shown)
{
    if (shown && shown->id == m_id && isHeldBack()) {
        m_keepsEdited = false;
        m_edited = shown;
        m_dirty = m_dirty || m_refused.contains(m_id);
        store(Errors::Report);
    }
}

void LiveField::noteTyping()
{
    if (m_showing) {
        return;
    }
    m_dirty = true;
    // Not restarted by each key: someone who types without a pause is saved as well.
    if (m_saving == Saving::WhileTyping && !m_pause.isActive()) {
        m_pause.start();
    }
}

void LiveField::store(Errors errors)
{
    m_pause.stop();
    if (!std::exchange(m_dirty, false) || m_id.isEmpty()) {
        return;
    }
    if (m_burst.isEmpty()) {
        m_burst = QUuid::createUuid().toString(QUuid::Id128);
    }
    send(m_edited, text(), m_burst, errors);
}

void LiveField::send(const ShownPtr& edited, const QString& typed, const QString& burst, Errors errors)
{
    Edit edit = m_setter(typed);
    edit.burst = burst;
    edit.isRetry = burst.isEmpty();
    ++m_inFlight;
    m_desk.editAsShown({edited}, edit, this,
                       [this, errors, edited, typed, workspace = m_workspace](const EditOutcome& outcome) {
                           const QString& id = edited->id;
                           --m_inFlight;
                           forgetRefusal(id);
                           if (outcome.result) {
                               return;
                           }
                           Error error = outcome.result.error();
                           if (outcome.wasOutdated) {
                               error.message += u" Your text is still in its field. %1, and Escape drops it."_s.arg(
                                   m_wayToInsist.isEmpty() ? u"There, Ctrl+Enter stores it anyway"_s : m_wayToInsist);
                           }
                           if (workspace == m_workspace) {
                               m_refused[id] = {typed, error, edited, nullptr, outcome.wasOutdated};
                           }
                           if (errors == Errors::Report || error.retryable || outcome.wasOutdated) {
                               emit m_desk.failed(error.message);
                           } else if (id == m_id) {
                               m_dirty = true; // To be reported if it still stands when the typing ends.
                           }
                       });
}

void LiveField::forgetRefusal(const QString& id)
{
    if (m_refused.contains(id)) {
        emit m_desk.errorCleared(m_refused.take(id).error.message);
    }
}

void LiveField::finish()
{
    const bool quiet = m_inFlight == 0; // Otherwise newer text may be on its way.
    for (const auto& [id, refusal] : m_refused.asKeyValueRange()) {
        // Outdated text is sent again too, so that the window warns before it closes over it.
        if (quiet && (refusal.error.retryable || refusal.wasOutdated) && !(m_dirty && id == m_id)) {
            send(refusal.edited, refusal.text, {}, Errors::Report);
        }
    }
    store(Errors::Report);
    m_burst.clear();
}

void LiveField::showStored()
{
    const FindingPtr& finding = m_desk.current();
    const QString id = finding ? finding->id() : QString();
    const bool moved = id != m_id;
    if (moved) {
        finish();
        m_id = id;
        m_keepsEdited = false;
    }
    const auto refusal = m_refused.find(id);
    if (refusal != m_refused.end() && !refusal->newer) {
        refusal->newer = m_desk.shown();
    }
    widgets::restyle(m_widget, "unsaved", m_refused.contains(id));
    // Results arrive in order, so a snapshot that comes while a save is in flight is older than the widget's text.
    if (!moved && (m_dirty || m_inFlight > 0)) {
        return;
    }
    if (!m_keepsEdited) {
        m_edited = refusal == m_refused.end() ? m_desk.shown() : refusal->edited;
    }
    const QString stored = m_refused.value(id, {finding ? m_getter(*finding) : QString()}).text;
    const bool onlyTidied = m_line && !m_burst.isEmpty() && stored == text().simplified();
    // Setting the text also clears the widget's own undo steps, which belong to the finding before.
    const bool hasSteps = m_line ? m_line->isUndoAvailable() || m_line->isRedoAvailable()
                                 : m_text->document()->isUndoAvailable() || m_text->document()->isRedoAvailable();
    if ((moved && hasSteps) || (stored != text() && (moved || !onlyTidied))) {
        const QScopedValueRollback showing(m_showing, true);
        m_line ? m_line->setText(stored) : m_text->setPlainText(stored);
        if (m_line && !m_line->hasFocus()) {
            m_line->setCursorPosition(0);
        }
    }
}

} // namespace faultline
