#pragma once

#include "models/state/rerun/reductions.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace faultline {

class Banner;
class CodeView;

/// Shows what a reduction or a search for controls will run, and starts it.
class ReduceDialog : public QDialog
{
    Q_OBJECT

public:
    /// `job` is a stored one to resume, or has only the options of a new one, with `cellKeys` as a hint.
    ReduceDialog(Reductions& reductions, const QList<Machine>& machines, FindingPtr finding, Job job, QWidget* parent);

    void accept() override;

private:
    void plan();
    QString explanation() const;

    Reductions& m_reductions;
    FindingPtr m_finding;
    Job m_job;
    OpenReduction m_given;
    QList<ReductionPlace> m_places;
    JobPlan m_preview;
    QComboBox* m_place;
    QSpinBox* m_minutes;
    QCheckBox* m_findsControls;
    QCheckBox* m_hidesNames;
    Banner* m_error;
    CodeView* m_commands;
    QPushButton* m_start;
};

} // namespace faultline
