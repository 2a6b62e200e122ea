#pragma once

#include "models/domain/finding/finding.h"

#include <QWidget>

class QLabel;

namespace faultline {

class DiffView;
class SideEvidence;
class SideHeader;

/// Shows two findings side by side: the one to keep on the left, and its supposed duplicate on the right.
class PairView : public QWidget
{
    Q_OBJECT

public:
    explicit PairView(QWidget* parent = nullptr);

    void setFindings(const Finding& kept, const Finding& duplicate);

signals:
    void keptRequested();
    void duplicateRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    SideHeader* m_keptHeader;
    SideHeader* m_duplicateHeader;
    SideEvidence* m_keptEvidence;
    SideEvidence* m_duplicateEvidence;
    QLabel* m_differences;
    QWidget* m_steps;
    DiffView* m_programs;
};

} // namespace faultline
