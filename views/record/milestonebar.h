#pragma once

#include "models/domain/workflow/milestones.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

/// Shows how far a finding has come, and offers the next step. Each milestone can be clicked to work on it.
class MilestoneBar : public QWidget
{
    Q_OBJECT

public:
    explicit MilestoneBar(QWidget* parent = nullptr);

    void showMilestones(const Milestones& milestones);
    /// Asks for the next step, if there is one.
    void takeNextStep();

signals:
    void stepRequested(faultline::NextStep step);

private:
    class Segment;

    Milestones m_milestones;
    QList<Segment*> m_segments;
    QLabel* m_advice;
    QPushButton* m_next;
};

} // namespace faultline
