#pragma once

#include "models/state/triage/attention.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

class Banner;
class CurrentFinding;
class Editor;
class FindingList;

/// Shows a finding's title, status and tags, and whatever about it needs the user's attention.
class FindingHeader : public QWidget
{
    Q_OBJECT

public:
    FindingHeader(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* parent = nullptr);

signals:
    void rerunRequested();

private:
    void refresh();

    FindingList& m_list;
    CurrentFinding& m_current;
    Editor& m_editor;
    QLabel* m_title;
    QLabel* m_status;
    QLabel* m_verdict;
    QLabel* m_tags;
    QPushButton* m_sameAs;
    Banner* m_notice;
    Banner* m_conflict;
    Conflict m_shownConflict;
};

} // namespace faultline
