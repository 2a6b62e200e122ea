#pragma once

#include "models/domain/suites/releasecheck.h"
#include "models/state/qualify/suiteruns.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace faultline {

class MachineEditor;
class PlanPreview;
class TickList;

/// Plans and launches all that tells whether a compiler release can be used: the findings, and any test suites.
class ReleaseDialog : public QDialog
{
    Q_OBJECT

public:
    /// The dialog starts with `wanted` if a machine has it, and otherwise with the likeliest release of its family.
    ReleaseDialog(SuiteRuns& runs, MachineEditor& machineEditor, const Toolchain& wanted, QWidget* parent);

    void accept() override;

private:
    /// A suite that can be ticked. It is read when it is first ticked.
    struct Suite {
        SuiteSource source;
        TestSuitePtr tests;
        bool isBeingRead = false;
    };

    QLayout* makeChoices();
    void readOffer(const Toolchain& wanted);
    void showRelease();
    void addSuite(const SuiteSource& source, const TestSuitePtr& tests);
    void askForSuite();
    void removeSuite();
    /// Starts to read the ticked suites that have not been read. Returns true if there are none.
    bool hasTickedSuites();
    Pairing pairing() const;
    void plan();
    void showPlan(const LaunchPlan& plan, bool isReady);

    SuiteRuns& m_runs;
    MachineEditor& m_machineEditor;
    SuiteRuns::Offer m_offer;
    QList<Toolchain> m_releases;
    QList<Toolchain> m_earlier;
    QList<CheckPlace> m_places;
    QList<Suite> m_suites; ///< Their rows follow the row of the findings.
    QStringList m_suiteErrors;
    LaunchPlan m_plan;
    int m_planNumber = 0;
    QFormLayout* m_form = nullptr;
    QComboBox* m_release;
    QComboBox* m_older;
    QComboBox* m_jobs;
    TickList* m_targets;
    TickList* m_contents;
    QCheckBox* m_onlyMissing;
    PlanPreview* m_preview;
    QPushButton* m_launch;
};

} // namespace faultline
