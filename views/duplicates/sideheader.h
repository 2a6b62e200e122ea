#pragma once

#include "models/domain/finding/finding.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace faultline {

/// Names one finding of a pair, and shows its status, verdict and tickets.
class SideHeader : public QWidget
{
    Q_OBJECT

public:
    /// The names of its widgets start with `name`. `role` says what a merge would make of the finding.
    SideHeader(const QString& name, const QString& role, const QString& openKey, QWidget* parent = nullptr);

    void setFinding(const Finding& finding);

signals:
    void openRequested();

private:
    QLabel* m_id;
    QLabel* m_title;
    QLabel* m_status;
    QLabel* m_verdict;
    QLabel* m_facts;
};

} // namespace faultline
