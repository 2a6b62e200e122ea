#pragma once

#include "models/workspace/edit/editguard.h"

#include <QObject>

namespace faultline {

class CurrentFinding;
class Editor;
class Notifier;
class WorkspaceThread;

/// Returns the message for an undo or a redo that would change a finding which the page does not show.
QString replayIsElsewhere(EditKind kind);

/// Says which steps can be undone and redone, and undoes and redoes them.
class UndoHistory : public QObject
{
    Q_OBJECT

public:
    UndoHistory(WorkspaceThread& thread, EditGuard& guard, CurrentFinding& current, Editor& editor, Notifier& notifier);

    const UndoState& state() const { return m_state; }
    /// Undoes or redoes a step. Another process's step is refused once, unless the user has seen it.
    void replay(EditKind kind);
    /// Notes that the user can read which steps `state` holds.
    void noteShown();

signals:
    /// An edit, an undo or a redo is on its way, so `state` is about to change.
    void aboutToChange();
    void changed();

private:
    void follow(const WorkspaceChanges& changes);
    /// `step` is 0 if the user has seen that there is none.
    void noteStepShown(EditKind kind, qint64 step);

    WorkspaceThread& m_thread;
    EditGuard& m_guard;
    CurrentFinding& m_current;
    Editor& m_editor;
    Notifier& m_notifier;
    UndoState m_state;
};

} // namespace faultline
