#include "models/state/triage/waiting.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"

namespace faultline {

Waiting::Waiting(const CurrentFinding& current, const Editor& editor) : m_current(current), m_editor(editor)
{
    m_timer.setInterval(std::chrono::milliseconds(500));
    m_timer.callOnTimeout(this, &Waiting::update);
    connect(&current, &CurrentFinding::selecting, this, &Waiting::begin);
    connect(&editor, &Editor::editing, this, &Waiting::begin);
    connect(&current, &CurrentFinding::changed, this, [this] {
        if (m_message.isEmpty() && (m_current.isBehind() || m_editor.hasEditsPending())) {
            m_timer.start(); // The workspace has answered, so whatever still waits gets its half second again.
        } else {
            update();
        }
    });
}

bool Waiting::isForSelection() const
{
    return !m_message.isEmpty() && m_current.isBehind();
}

void Waiting::begin()
{
    if (!m_message.isEmpty()) {
        update();
    } else if (!m_timer.isActive()) {
        m_timer.start();
    }
}

void Waiting::update()
{
    QString message;
    if (m_current.isBehind()) {
        message = u"The workspace is busy, so %1 cannot be shown yet."_s.arg(m_current.selectedId());
    } else if (m_editor.hasEditsPending()) {
        message = u"The workspace is busy, so your last edit is not stored yet."_s;
    } else {
        m_timer.stop();
    }
    if (std::exchange(m_message, message) != message) {
        emit changed();
    }
}

} // namespace faultline
