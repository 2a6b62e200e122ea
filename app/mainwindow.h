#pragma once

#include "app/windowmemory.h"
#include "app/workspaceswitcher.h"
#include "models/state/lossguard.h"
#include "models/state/wiring/windowstate.h"
#include "views/common/theme.h"

#include <QMainWindow>

namespace faultline {

class FileActions;
class FindingActions;
class Menus;
class Pages;
class WorkspaceBar;

/// Owns the window's state, lays out the pages and bars around it, and handles drops and closing.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    using Memory = memory::Mode;

    /// Creates the workspace if it is missing.
    explicit MainWindow(const QString& workspace, Memory remembering = Memory::Remember, QWidget* parent = nullptr);
    ~MainWindow() override;

    WindowState& state() { return m_state; }
    /// Treats the files as if they had been dropped on the window.
    void take(const QStringList& paths);
    /// Has a signal to end, as at logout, store all typed text that can be stored, close the window, and call `closed`.
    void closeOnTermination(const std::function<void()>& closed);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeWaitBar();
    void connectWelcome();
    void connectWorkspaceBar(const WorkspaceBar& bar);
    void connectMessages();
    void showWorkspace();

    Memory m_memory;
    WindowState m_state;
    LossGuard m_lossGuard{m_state.workspace, m_state.editor, m_state.notifier};
    WorkspaceSwitcher m_switcher{m_state, m_lossGuard, m_memory, this};
    std::unique_ptr<Pages> m_pages;
    std::unique_ptr<FileActions> m_files;
    std::unique_ptr<FindingActions> m_findings;
    std::unique_ptr<Menus> m_menus;
    ErrorId m_lossWarning = ErrorId::None;
    bool m_leaving = false;
};

} // namespace faultline
