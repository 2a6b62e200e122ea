#pragma once

#include "models/state/rerun/plans.h"

#include <QDialog>

class QComboBox;

namespace faultline {

class JobLauncher;
class PlanPreview;
class TableView;

/// Chooses where to bisect a finding's releases, shows what may run, and starts the search. The search goes on after
/// the dialog has closed.
class BisectDialog : public QDialog
{
    Q_OBJECT

public:
    /// `hint` has the family and perhaps the target to start with.
    static void openFor(JobLauncher& launcher, const QString& id, const CellKey& hint, QWidget* parent);

    void accept() override;

private:
    BisectDialog(JobLauncher& launcher, FindingPtr finding, const CellKey& hint, QWidget* parent);
    void plan();

    JobLauncher& m_launcher;
    FindingPtr m_finding;
    QList<BisectionLine> m_lines;
    QComboBox* m_line;
    TableView* m_releases;
    PlanPreview* m_preview;
    QPushButton* m_start;
};

} // namespace faultline
