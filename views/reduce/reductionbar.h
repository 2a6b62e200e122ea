#pragma once

#include "models/domain/machine/job.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace faultline {

class Reduction;
class Reductions;

/// Shows the latest reduction of this window, and offers to resume one that was interrupted. It is hidden when there is
/// neither.
class ReductionBar : public QFrame
{
    Q_OBJECT

public:
    explicit ReductionBar(Reductions& reductions, QWidget* parent = nullptr);

signals:
    void resumptionRequested(const faultline::Job& job);

private:
    void refresh();
    /// Returns the latest one that has ended or, if none has, the latest of all.
    Reduction* shown() const;

    Reductions& m_reductions;
    QLabel* m_status;
    QPushButton* m_stop;
    QPushButton* m_dismiss;
    QWidget* m_ownRow;
    QLabel* m_interrupted;
    QWidget* m_interruptedRow;
};

} // namespace faultline
