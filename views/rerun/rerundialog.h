#pragma once

#include "models/state/rerun/plans.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QListWidget;

namespace faultline {

class JobLauncher;
class PlanPreview;
class RunOptionsBox;

/// Chooses a machine and cells, and shows the script. It launches exactly the plan that is on display.
class RerunDialog : public QDialog
{
    Q_OBJECT

public:
    /// With no `selected` cells, all that the machine can run start ticked.
    RerunDialog(JobLauncher& launcher, const FindingPtr& finding, QList<CellKey> selected, RunOptions::Kind kind,
                QWidget* parent = nullptr);

    void accept() override;

signals:
    void launched(faultline::RunOptions::Kind kind);
    void machinesRequested();

private:
    QLayout* makeChoices();
    const Machine* machine() const;
    void loadMachines();
    void listMachines();
    void takeOptions();
    void listCells();
    void tickAll(Qt::CheckState state);
    void plan();

    JobLauncher& m_launcher;
    RerunChoices m_choices;
    QList<Machine> m_offered;
    QList<CellKey> m_cellKeys; ///< There is one key for each row of `m_cells`.
    LaunchPlan m_plan;
    QComboBox* m_machine;
    QListWidget* m_cells;
    RunOptionsBox* m_runOptions;
    QLabel* m_note;
    PlanPreview* m_preview;
    QPushButton* m_launch = nullptr;
};

} // namespace faultline
