#pragma once

#include "app/windowmemory.h"

#include <QObject>

namespace faultline {

class Pages;
class WorkspaceSwitcher;

struct WindowState;

/// Opens the dialogs that bring files into the workspace, and those that write files from it.
class FileActions : public QObject
{
    Q_OBJECT

public:
    FileActions(WindowState& state, Pages& pages, WorkspaceSwitcher& switcher, memory::Mode mode, QWidget* window);

    /// Imports the files. Source files make a new finding, and a lone workspace may be opened instead.
    void take(const QStringList& paths);
    void chooseImport();
    void chooseCheckout();
    void chooseSpecification();
    void newFinding(const QStringList& paths);
    void capture();
    /// Offers to capture the failing build of the demo's project.
    void captureDemoProject();
    void pasteReport();
    /// Opens the write-back, with these of the workspace's own findings ticked.
    void writeBack(const QStringList& added = {});
    void askForAuthor();
    /// Returns a button for the status bar, which says how many edits wait to be written back.
    QWidget* makeWriteBackButton();

private:
    QStringList takenIds() const;

    WindowState& m_state;
    Pages& m_pages;
    WorkspaceSwitcher& m_switcher;
    QWidget* m_window;
};

} // namespace faultline
