#pragma once

#include "models/domain/finding/finding.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

class Banner;
class Desk;

/// A finding's title, standing and tags, and whatever about it needs the triager's attention.
class FindingHeader : public QWidget
{
    Q_OBJECT

public:
    explicit FindingHeader(Desk& desk, QWidget* parent = nullptr);

signals:
    void rerunRequested();

private:
    void refresh();
    void showConflict(const Finding& finding);

    Desk& m_desk;
    QLabel* m_title;
    QLabel* m_status;
    QLabel* m_verdict;
    QLabel* m_tags;
    QPushButton* m_sameAs;
    Banner* m_notice;
    Banner* m_conflict;
    Field m_conflictingField = Field::Title;
    bool m_isMergeConflict = false; ///< The conflict is with a merged workspace, and not with the source.
};

} // namespace faultline
