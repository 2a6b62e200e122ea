#pragma once

#include "models/domain/finding.h"
#include "models/domain/job.h"
#include "models/domain/machine.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QListWidget;

namespace faultline {

class Banner;
class CodeView;
class Desk;

/// Chooses a machine and cells, and shows the script. What it launches is the very plan on display.
class RerunDialog : public QDialog
{
    Q_OBJECT

public:
    /// With no `selected` cells, all that the machine can run start ticked.
    RerunDialog(Desk& desk, QList<Place> selected, QWidget* parent = nullptr);

    void accept() override;

private:
    QLayout* makeChoices();
    const Machine* machine() const;
    QList<Place> placesOn(const Machine& machine) const;
    void loadMachines();
    void listMachines();
    void listCells();
    void tickAll(Qt::CheckState state);
    void plan();

    Desk& m_desk;
    FindingPtr m_finding;
    QList<Place> m_selected;
    QList<Machine> m_machines;
    std::optional<JobPlan> m_plan;
    Banner* m_error;
    Banner* m_warnings;
    QComboBox* m_machine;
    QListWidget* m_cells;
    QCheckBox* m_gate;
    QLabel* m_note;
    CodeView* m_script;
    QPushButton* m_launch = nullptr;
};

} // namespace faultline
