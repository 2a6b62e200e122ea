#include "models/state/lossguard.h"

#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"

namespace faultline {

LossGuard::LossGuard(OpenWorkspace& workspace, const Editor& editor, const Notifier& notifier) : m_workspace(workspace)
{
    connect(&notifier, &Notifier::failed, this, [this] { m_failed = true; });
    connect(&editor, &Editor::stored, this, [this] {
        if (std::exchange(m_warned, false)) {
            emit warningLifted();
        }
    });
}

bool LossGuard::flushesAtOnce()
{
    m_workspace.flushEdits();
    return !m_workspace.hasWritesPending();
}

void LossGuard::whenStored(std::function<void()> leave)
{
    m_failed = false;
    m_workspace.whenFlushed(this, [this, leave = std::move(leave)] {
        m_warned = m_failed && !m_warned;
        if (m_warned) {
            emit warned();
        } else {
            leave();
        }
    });
}

} // namespace faultline
