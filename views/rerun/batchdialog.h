#pragma once

#include "models/state/rerun/batchplanner.h"

#include <QDialog>

class QComboBox;
class QListWidget;

namespace faultline {

class JobLauncher;
class PlanPreview;
class RunOptionsBox;

/// Plans cells of many findings, as one job for each machine that can run some.
class BatchDialog : public QDialog
{
    Q_OBJECT

public:
    BatchDialog(JobLauncher& launcher, const QString& title, QList<BatchScope> scopes, QWidget* parent);

    void accept() override;

signals:
    void launched(const QStringList& jobs);

private:
    void showPlan();

    BatchPlanner m_batch;
    QComboBox* m_scope;
    QListWidget* m_machineList;
    RunOptionsBox* m_runOptions;
    PlanPreview* m_preview;
    QPushButton* m_launch;
};

} // namespace faultline
