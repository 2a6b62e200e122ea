#include "models/state/lossguard.h"

#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"

namespace faultline {

LossGuard::LossGuard(OpenWorkspace& workspace, const Editor& editor, const Notifier& notifier) : m_workspace(workspace)
{
    connect(&notifier, &Notifier::failed, this, &LossGuard::noteLoss);
    connect(&editor, &Editor::stored, this, [this] {
        if (std::exchange(m_warned, false)) {
            emit warningLifted();
        }
    });
}

bool LossGuard::flushesAtOnce()
{
    m_workspace.flushEdits();
    return !m_workspace.hasWritesPending() && !m_isInputHeld;
}

void LossGuard::whenStored(std::function<void()> leave)
{
    m_failed = false;
    leaveWhenFlushed(std::move(leave));
}

void LossGuard::leaveWhenFlushed(std::function<void()> leave)
{
    m_workspace.whenFlushed(this, [this, wasInputHeld = m_isInputHeld, leave = std::move(leave)] {
        if (wasInputHeld || m_isInputHeld) {
            leaveWhenFlushed(leave); // Released keys make edits of their own.
            return;
        }
        m_warned = m_failed && !m_warned;
        if (m_warned) {
            emit warned();
        } else {
            leave();
        }
    });
}

} // namespace faultline
