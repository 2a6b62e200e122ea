#pragma once

#include "models/remote/jobscript.h"

#include <QDialog>

class QComboBox;
class QListWidget;

namespace faultline {

class CourseBox;
class Desk;
class PlanPreview;

/// Plans every unknown cell that a machine can run, as one job for each machine.
class GapsDialog : public QDialog
{
    Q_OBJECT

public:
    explicit GapsDialog(Desk& desk, QWidget* parent = nullptr);

    void accept() override;

private:
    void listMachines();
    void findGaps();
    void plan();
    void withdraw(const QString& advice);

    Desk& m_desk;
    QList<Machine> m_machines;
    std::optional<QList<FindingPtr>> m_findings; ///< Nothing while they are being read.
    QList<JobPlan> m_plans;
    QComboBox* m_scope;
    QListWidget* m_machineList;
    CourseBox* m_course;
    PlanPreview* m_preview;
    QPushButton* m_launch;
};

} // namespace faultline
