#pragma once

#include "models/remote/script/jobscript.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QListWidget;

namespace faultline {

class CourseBox;
class Desk;
class PlanPreview;

/// Chooses a machine and cells, and shows the script. What it launches is the very plan on display.
class RerunDialog : public QDialog
{
    Q_OBJECT

public:
    /// With no `selected` cells, all that the machine can run start ticked.
    RerunDialog(Desk& desk, QList<Place> selected, Course::Kind kind, QWidget* parent = nullptr);

    void accept() override;

signals:
    void launched(faultline::Course::Kind kind);
    void machinesRequested();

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
    QList<Place> m_places; ///< The rows of `m_cells`.
    std::optional<JobPlan> m_plan;
    QComboBox* m_machine;
    QListWidget* m_cells;
    CourseBox* m_course;
    QLabel* m_note;
    PlanPreview* m_preview;
    QPushButton* m_launch = nullptr;
};

} // namespace faultline
