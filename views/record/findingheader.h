#pragma once

#include "models/state/triage/attention.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace faultline {

class Banner;
class CurrentFinding;
class Editor;
class Inbox;
class MilestoneBar;
class Notifier;

/// Opens a finding's record. It says what is wrong, how far the finding has come, and what needs the user's attention.
class FindingHeader : public QWidget
{
    Q_OBJECT

public:
    FindingHeader(CurrentFinding& current, Editor& editor, Inbox& inbox, Notifier& notifier, QWidget* parent = nullptr);

    MilestoneBar& milestones() const { return *m_milestones; }
    /// Returns the menu behind the More button, for the window to fill.
    QMenu& menu() const { return *m_menu; }
    /// Moves the focus to the buttons that settle a conflict, if there is one.
    void focusConflict();

signals:
    void rerunRequested();
    void historyRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void copyId();
    void refresh();
    void showDescription();
    void showNews();

    CurrentFinding& m_current;
    Editor& m_editor;
    Inbox& m_inbox;
    Notifier& m_notifier;
    QPushButton* m_star;
    QLabel* m_title;
    QLabel* m_status;
    QLabel* m_verdict;
    QPushButton* m_id;
    QLabel* m_tags;
    QLabel* m_description;
    MilestoneBar* m_milestones;
    QMenu* m_menu;
    Banner* m_news;
    Banner* m_notice;
    Banner* m_conflict;
    QString m_wholeDescription;
    Conflict m_shownConflict;
};

} // namespace faultline
