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
class FindBar;
class FindingList;
class Notifier;

/// The reproducer's files and its controls, one at a time, or two of them as a diff.
class ProgramPane : public QWidget
{
    Q_OBJECT

public:
    ProgramPane(FindingList& list, CurrentFinding& current, Editor& editor, Notifier& notifier,
                QWidget* parent = nullptr);

    FindBar& findBar() const { return *m_findBar; }
    void copyProgram() const;
    /// Without an id: with the finding's first control.
    void showDiff(const QString& id = {});
    /// Leaves the diff.
    void showProgram();
    /// "OpenMP" or "OpenACC", and what the directive or clause under the cursor may be called there.
    std::pair<QString, QStringList> topicsAtCursor() const;
    /// Starts a draft, unless there is one, and puts the cursor in it.
    void edit();

signals:
    /// The diff is on display, and would like the width of the matrix too.
    void widthWanted(bool wanted);
    void trialRequested();

private:
    void showFinding();
    void showTab();
    void showFold();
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
    // Made when they are first wanted.
    DiffPane* m_diff = nullptr;
    DraftPane* m_draft = nullptr;
    bool m_wide = true;
};

} // namespace faultline
