#pragma once

#include "models/items/desk.h"
#include "views/common/theme.h"

#include <QMainWindow>

namespace faultline {

class Banner;
class JobBar;
class TriagePage;

/// The shell around the pages: menus, errors, jobs, drops and the remembered layout.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    enum class Memory {
        Remember, ///< Restores layout, appearance and selection, and saves them on closing.
        Fresh,    ///< For screenshots, which must neither depend on the user's layout nor change it.
    };

    explicit MainWindow(Memory memory = Memory::Remember, QWidget* parent = nullptr);
    ~MainWindow() override;

    Desk& desk() { return m_desk; }
    void openWorkspace(const QString& path, Workspace::Missing missing);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addFindingMenu();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    /// An action that is enabled only while a finding is shown.
    template <class Act>
    void addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act);

    void chooseAppearance(Appearance appearance);
    void chooseImport();
    void newFinding(const QStringList& paths);
    void rerun();
    /// Calls `leave` once every edit is stored. If one cannot be, the first attempt stops with a warning.
    void whenStored(std::function<void()> leave);
    void showWorkspace();
    void rememberSelection() const;

    Memory m_memory;
    Desk m_desk;
    Banner* m_banner;
    TriagePage* m_triage;
    JobBar* m_jobBar;
    bool m_failed = false;
    bool m_warnedOfLoss = false;
    bool m_leaving = false;
};

} // namespace faultline
