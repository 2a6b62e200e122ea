#pragma once

#include "app/heldinput.h"
#include "app/navigation.h"

#include <QKeySequence>
#include <QObject>
#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace faultline {

class FileActions;
class FindingActions;
class JobBar;
class LiveMenu;
class Pages;
class WorkspaceSwitcher;

struct WindowState;

/// Fills the window's menu bar, and says which key does what.
class Menus : public QObject
{
    Q_OBJECT

public:
    /// The objects that carry out the menus' commands.
    struct Targets {
        Pages& pages;
        WorkspaceSwitcher& switcher;
        FileActions& files;
        FindingActions& findings;
        JobBar& jobBar;
        LossGuard& lossGuard;
    };

    Menus(WindowState& state, const Targets& targets, QMainWindow* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Timing = void (HeldInput::*)(const HeldInput::Command&);

    LiveMenu* addMenu(const QString& title);
    /// Adds an action that is enabled only on the Triage page, while a finding is selected.
    QAction* addListAction(QMenu* menu, const QString& text, const QKeySequence& key, const std::function<void()>& act,
                           Timing timing = &HeldInput::whenShown);
    /// Adds an action like `addListAction`, but one that also needs the finding to be on display.
    QAction* addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key,
                              const std::function<void()>& act);

    void addFileMenu();
    void addWorkspaceActions(QMenu* menu);
    void addEditMenu();
    void addFindingMenu();
    void addGoMenu();
    void addRecordActions(QMenu* menu);
    void enableListActions();
    /// Returns the findings that are selected in the list, or else the one on display.
    QStringList chosenIds() const;
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void showPalette();

    WindowState& m_state;
    Pages& m_pages;
    WorkspaceSwitcher& m_switcher;
    FileActions& m_files;
    FindingActions& m_findings;
    JobBar& m_jobBar;
    QMainWindow* m_window;
    HeldInput m_input;
    Navigation m_navigation;
    QList<QAction*> m_listActions;
};

} // namespace faultline
