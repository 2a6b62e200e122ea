#pragma once

#include "models/state/qualify/suiteruns.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QLabel;

namespace faultline {

class PlanPreview;
class SuiteFields;
class TickList;

/// Plans a run of one test suite on one machine, and launches it.
class SuiteDialog : public QDialog
{
    Q_OBJECT

public:
    SuiteDialog(SuiteRuns& runs, QWidget* parent);

    void accept() override;

private:
    void showOffer(const SuiteRuns::Offer& offer);
    void awaitTyping();
    void readSuite();
    void listCells();
    void plan();
    void showPlan(const LaunchPlan& plan);

    SuiteRuns& m_runs;
    QList<Machine> m_machines;
    std::optional<SuiteSource> m_source; ///< This has been read, or is being read.
    TestSuitePtr m_suite;
    QList<CellKey> m_cellKeys;
    QList<CellKey> m_unticked;
    LaunchPlan m_plan;
    QTimer m_typing;
    SuiteFields* m_fields;
    QLabel* m_found;
    QComboBox* m_machine;
    QComboBox* m_jobs;
    TickList* m_cells;
    QCheckBox* m_onlyMissing;
    PlanPreview* m_preview;
    QPushButton* m_launch;
};

} // namespace faultline
