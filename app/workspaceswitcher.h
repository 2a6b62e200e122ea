#pragma once

#include "app/windowmemory.h"
#include "models/workspace/workspace.h"

#include <QObject>

namespace faultline {

class LossGuard;

struct WindowState;

/// Takes the window from one workspace to another, and remembers the recent ones and the selection in each.
class WorkspaceSwitcher : public QObject
{
    Q_OBJECT

public:
    WorkspaceSwitcher(WindowState& state, LossGuard& lossGuard, memory::Mode mode, QWidget* window);

    /// Returns the recent workspaces, without the one that is open.
    QStringList otherWorkspaces() const;
    void clearRecent();
    void rememberSelection() const;

    void openWorkspace(const QString& path, Workspace::Missing missing);
    /// Opens the workspace once every edit is stored.
    void switchTo(const QString& path, Workspace::Missing missing = Workspace::Missing::Fail);
    void chooseWorkspace(Workspace::Missing missing);
    /// Asks where to save a copy of the workspace, and calls `saved` with that path once it is there.
    void chooseCopy(const std::function<void(const QString&)>& saved);
    void askToOpenOrMerge(const QString& path);
    void openDemo();
    void leaveDemo();

signals:
    void switching();
    /// `otherWorkspaces` has changed.
    void recentChanged();

private:
    WindowState& m_state;
    LossGuard& m_lossGuard;
    memory::Mode m_memory;
    QWidget* m_window;
    QString m_beforeDemo; ///< Leaving the demo goes back to this workspace.
};

} // namespace faultline
