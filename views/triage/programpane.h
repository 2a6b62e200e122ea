#pragma once

#include "models/state/triage/programs.h"

#include <QWidget>

class QPushButton;
class QTabBar;

namespace faultline {

class CodeView;
class CurrentFinding;
class DiffPane;
class DraftPane;
class Editor;
class FileTree;
class FindBar;
class FindingList;
class Notifier;

/// Shows the reproducer's files and its controls one at a time, or two of them as a diff.
class ProgramPane : public QWidget
{
    Q_OBJECT

public:
    ProgramPane(FindingList& list, CurrentFinding& current, Editor& editor, Notifier& notifier,
                QWidget* parent = nullptr);

    FindBar& findBar() const { return *m_findBar; }
    void copyProgram() const;
    /// Returns the name of the program's file that is on display, or an empty text if none is.
    QString shownFile() const;
    /// Compares the program with `id`, or with the finding's first control if `id` is empty.
    void showDiff(const QString& id = {});
    /// Leaves the diff.
    void showProgram();
    /// Returns "OpenMP" or "OpenACC", and the names that this specification may use for the directive or clause under
    /// the cursor.
    std::pair<QString, QStringList> topicsAtCursor() const;
    /// Starts a draft, unless there is one, and puts the cursor in it.
    void edit();

signals:
    /// Says whether the diff is on display and asks for the matrix's width too.
    void widthWanted(bool wanted);
    void trialRequested();

private:
    void showFinding();
    void showTree();
    void showTab();
    void showFold();
    /// Marks the lines on which changes were tried, if the file on display is still as it was then.
    void showMarks();
    bool isOnDiff() const;

    FindingList& m_list;
    CurrentFinding& m_current;
    Editor& m_editor;
    Notifier& m_notifier;
    QList<ProgramTab> m_files;
    QTabBar* m_tabs;
    QPushButton* m_fold;
    QPushButton* m_edit;
    QPushButton* m_removeControl;
    QPushButton* m_find;
    QPushButton* m_copy;
    QPushButton* m_widen;
    CodeView* m_code;
    FindBar* m_findBar;
    CodeView* m_shown = m_code;
    QString m_findingId;
    QString m_chosenFile; ///< This is the file that was chosen in the tree.
    // These three panes are made when they are first needed.
    FileTree* m_tree = nullptr;
    DiffPane* m_diff = nullptr;
    DraftPane* m_draft = nullptr;
    bool m_wide = true;
};

} // namespace faultline
