#pragma once

#include "models/remote/script/jobscript.h"
#include "models/state/desk.h"
#include "models/tickets/composition.h"
#include "views/common/theme.h"

#include <QMainWindow>

class QStackedLayout;
class QTabBar;

namespace faultline {

class Banner;
class JobBar;
class TriagePage;
class WorkspaceBar;

/// The shell around the pages: menus, errors, jobs, drops and the remembered layout.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    enum class Memory {
        Remember, ///< Restores layout, appearance and selection, and saves them on closing.
        Fresh,    ///< For screenshots, which must neither depend on the user's layout nor change it.
    };

    /// Creates the workspace if it is missing.
    explicit MainWindow(const QString& workspace, Memory remembering = Memory::Remember, QWidget* parent = nullptr);
    ~MainWindow() override;

    Desk& desk() { return m_desk; }
    /// Imports them. Source files make a new finding, and a lone workspace may be opened instead.
    void take(const QStringList& paths);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum Page { Triage, Compare, Suites, Machines };

    void showPage(int page);
    QWidget* makePage(int page);
    void showFinding(const QString& id);
    void showImported(const ImportOutcome& report);
    void addFileMenu();
    void addEditMenu();
    void addFindingMenu();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void showPalette();
    /// An action that is enabled only while a finding is selected.
    template <class Act>
    QAction* addListAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act);
    /// The same, for one that needs the finding on display.
    template <class Act>
    QAction* addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act);

    void connectWelcome(const WorkspaceBar& bar);
    void addWorkspaceActions(QMenu* menu);
    /// The recent ones, without the one that is open.
    QStringList otherWorkspaces() const;
    void chooseWorkspace(Workspace::Missing missing);
    void chooseCopy(const std::function<void(const QString&)>& saved);
    void askToOpenOrMerge(const QString& path);
    void openDemo();
    /// Opens it once every edit is stored.
    void switchTo(const QString& path, Workspace::Missing missing = Workspace::Missing::Fail);
    void openWorkspace(const QString& path, Workspace::Missing missing);
    void showWorkspace();
    void rememberSelection() const;

    void chooseAppearance(Appearance appearance);
    void chooseImport();
    void chooseCheckout();
    void chooseSpecification();
    void newFinding(const QStringList& paths);
    void writeTicket();
    void mend(const tickets::Shortfall& shortfall);
    /// Without a kind: the draft if there is one, else the program.
    void rerun(std::optional<RunOptions::Kind> kind = {}, const QList<CellKey>& cellKeys = {});
    /// Calls `leave` once every edit is stored. If one cannot be, the first attempt stops with a warning.
    void whenStored(std::function<void()> leave);

    Memory m_memory;
    Desk m_desk;
    Banner* m_banner;
    QTabBar* m_pageTabs;
    QStackedLayout* m_pages; ///< Those after the first are made when they are first shown.
    TriagePage* m_triage;
    JobBar* m_jobBar;
    QString m_beforeDemo; ///< The workspace to go back to.
    bool m_failed = false;
    bool m_warnedOfLoss = false;
    bool m_leaving = false;
};

} // namespace faultline
