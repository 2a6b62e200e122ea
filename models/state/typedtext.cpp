#include "models/state/typedtext.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/openworkspace.h"

#include <QUuid>

namespace faultline {

TypedText::TypedText(Editor& editor, Saving saving, Getter getter, Setter setter, std::function<QString()> typed)
    : m_editor(editor),
      m_current(editor.m_current),
      m_notifier(editor.m_notifier),
      m_saving(saving),
      m_getter(std::move(getter)),
      m_setter(std::move(setter)),
      m_typed(std::move(typed))
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(500));
    m_pause.callOnTimeout(this, [this] { store(Errors::Hold); });
    connect(&m_current, &CurrentFinding::changed, this, &TypedText::showStored);
    connect(&editor.m_workspace, &OpenWorkspace::flushingEdits, this, &TypedText::finish);
    connect(&editor.m_workspace, &OpenWorkspace::abandoning, this, [this] {
        m_refused.clear();
        ++m_workspaceNumber;
    });
}

void TypedText::showStored()
{
    const FindingPtr& finding = m_current.finding();
    const QString id = finding ? finding->id() : QString();
    const bool moved = id != m_id;
    if (moved) {
        finish();
        m_id = id;
        m_keepsEdited = false;
    }
    const auto refusal = m_refused.find(id);
    if (refusal != m_refused.end() && !refusal->newer) {
        refusal->newer = m_current.shown();
    }
    emit refusalChanged();
    // Results arrive in order, so a snapshot that comes while a save is in flight is older than the field's text.
    if (!moved && (m_dirty || m_inFlight > 0)) {
        return;
    }
    if (!m_keepsEdited) {
        m_edited = refusal == m_refused.end() ? m_current.shown() : refusal->edited;
    }
    emit textToShow(m_refused.value(id, {finding ? m_getter(*finding) : QString()}).text, moved);
}

void TypedText::noteTyping()
{
    m_dirty = true;
    // A key does not restart the timer, so that someone who types without a pause is saved as well.
    if (m_saving == Saving::WhileTyping && !m_pause.isActive()) {
        m_pause.start();
    }
}

void TypedText::finish()
{
    const bool quiet = m_inFlight == 0; // Otherwise newer text may be on its way.
    for (const auto& [id, refusal] : m_refused.asKeyValueRange()) {
        if (quiet && refusal.isSentAgain && !(m_dirty && id == m_id)) {
            send(refusal.edited, refusal.text, {}, Errors::Report);
        }
    }
    store(Errors::Report);
    m_burst.clear();
}

void TypedText::leave()
{
    finish();
    if (std::exchange(m_keepsEdited, false)) {
        showStored();
    }
}

void TypedText::drop()
{
    if (const std::optional<Field> decision = m_setter({}).explains; decision && isRefused()) {
        m_editor.tellGuard([id = m_id, field = *decision](EditGuard& guard) { guard.forgetUnstoredChoice(id, field); });
    }
    if (isRefused() || m_saving == Saving::WhenDone) {
        forgetRefusal(m_id);
        m_dirty = false;
        m_keepsEdited = false;
        showStored();
    }
}

void TypedText::insist()
{
    if (m_wayToInsist.isEmpty()) {
        storeRefusedOver(m_refused.value(m_id).newer);
    }
}

void TypedText::keepEditing(const ShownPtr& shown)
{
    if (shown->id == m_id) {
        m_edited = shown;
        m_keepsEdited = true;
    }
}

void TypedText::storeRefusedOver(const ShownPtr& shown)
{
    if (shown && shown->id == m_id && isHeldBack()) {
        m_keepsEdited = false;
        m_edited = shown;
        m_dirty = m_dirty || isRefused();
        store(Errors::Report);
    }
}

void TypedText::store(Errors errors)
{
    m_pause.stop();
    if (!std::exchange(m_dirty, false) || m_id.isEmpty()) {
        return;
    }
    if (m_burst.isEmpty()) {
        m_burst = QUuid::createUuid().toString(QUuid::Id128);
    }
    send(m_edited, m_typed(), m_burst, errors);
}

void TypedText::send(const ShownPtr& edited, const QString& typed, const QString& burst, Errors errors)
{
    Edit edit = m_setter(typed);
    edit.burst = burst;
    edit.isRetry = burst.isEmpty();
    ++m_inFlight;
    const auto conclude = [this, errors, edited, typed, workspace = m_workspaceNumber](const EditOutcome& outcome) {
        --m_inFlight;
        forgetRefusal(edited->id);
        if (outcome.result) {
            return;
        }
        QString message = outcome.result.error().message;
        if (outcome.wasOutdated) {
            message += u" Your text is still in its field. %1, and Escape drops it."_s.arg(
                m_wayToInsist.isEmpty() ? u"There, Ctrl+Enter stores it anyway"_s : m_wayToInsist);
        }
        // Outdated text is sent again too, so that the window warns before it closes over it.
        Refusal refusal{.text = typed, .edited = edited, .isSentAgain = outcome.isUnexpectedFailure()};
        if (errors == Errors::Report || refusal.isSentAgain) {
            refusal.error = m_notifier.showError(message);
        } else if (edited->id == m_id) {
            m_dirty = true; // The error is reported if it still stands when the typing ends.
        }
        if (workspace == m_workspaceNumber) {
            m_refused[edited->id] = refusal;
        }
    };
    m_editor.editAsShown({edited}, edit, this, conclude);
}

void TypedText::forgetRefusal(const QString& id)
{
    m_notifier.clearError(m_refused.take(id).error);
}

} // namespace faultline
