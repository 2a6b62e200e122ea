#pragma once

#include <QObject>
#include <functional>

namespace faultline {

class Editor;
class Notifier;
class OpenWorkspace;

/// Stops the user from leaving a window or dialog while an edit cannot be stored, until they have been warned once.
class LossGuard : public QObject
{
    Q_OBJECT

public:
    LossGuard(OpenWorkspace& workspace, const Editor& editor, const Notifier& notifier);

    /// Flushes the edits, and returns true if there was nothing to store.
    bool flushesAtOnce();
    /// Calls `leave` once every edit is stored. If one cannot be, the first attempt emits `warned` instead.
    void whenStored(std::function<void()> leave);
    bool hasWarned() const { return m_warned; }

    /// Says whether keys are waiting for their finding. They count as edits that are not stored yet.
    void setInputHeld(bool isHeld) { m_isInputHeld = isHeld; }
    /// Counts as an edit that could not be stored.
    void noteLoss() { m_failed = true; }

signals:
    void warned();
    /// An edit has been stored since the warning, so the next refusal will be warned of again.
    void warningLifted();

private:
    void leaveWhenFlushed(std::function<void()> leave);

    OpenWorkspace& m_workspace;
    bool m_isInputHeld = false;
    bool m_failed = false;
    bool m_warned = false;
};

} // namespace faultline
