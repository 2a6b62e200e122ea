#pragma once

#include "models/remote/script/jobscript.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QListWidget;

namespace faultline {

class RunOptionsBox;
class Desk;
class PlanPreview;

/// Chooses a machine and cells, and shows the script. What it launches is the very plan on display.
class RerunDialog : public QDialog
{
    Q_OBJECT

public:
    /// With no `selected` cells, all that the machine can run start ticked.
    RerunDialog(Desk& desk, QList<CellKey> selected, RunOptions::Kind kind, QWidget* parent = nullptr);

    void accept() override;

signals:
    void launched(faultline::RunOptions::Kind kind);
    void machinesRequested();

private:
    QLayout* makeChoices();
    const Machine* machine() const;
    QList<CellKey> cellsOn(const Machine& machine) const;
    void loadMachines();
    void listMachines();
    void listCells();
    void tickAll(Qt::CheckState state);
    void plan();

    Desk& m_desk;
    FindingPtr m_finding;
    QList<CellKey> m_selected;
    QList<Machine> m_machines;
    QList<CellKey> m_cellKeys; ///< The rows of `m_cells`.
    std::optional<JobPlan> m_plan;
    QComboBox* m_machine;
    QListWidget* m_cells;
    RunOptionsBox* m_runOptions;
    QLabel* m_note;
    PlanPreview* m_preview;
    QPushButton* m_launch = nullptr;
};

} // namespace faultline
