#pragma once

#include "models/domain/program/programdiff.h"

#include <QWidget>

class QPushButton;
class QTabBar;

namespace faultline {

class CodeView;
class Desk;
class DiffPane;
class DraftPane;
class FindBar;
struct Finding;

/// The reproducer's files and its controls, one at a time, or two of them as a diff.
class ProgramPane : public QWidget
{
    Q_OBJECT

public:
    explicit ProgramPane(Desk& desk, QWidget* parent = nullptr);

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
    struct Tab {
        QString title;
        QString text;
        Program program;   ///< As it is shown.
        QString draftFile; ///< Its editor has the text.
        QString ownControl;

        bool operator==(const Tab&) const = default;
    };

    static QList<Tab> tabsOf(const Finding& finding);
    void showFinding();
    void showTab();
    void showFold();
    bool isOnDiff() const;

    Desk& m_desk;
    QList<Tab> m_files;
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
