#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/suites/testsuite.h"
#include "models/state/reply.h"
#include "models/state/rerun/plans.h"

#include <QObject>

namespace faultline {

class ComparisonLoader;
class JobLauncher;
class Jobs;
class Notifier;
class WorkspaceThread;

/// The cells in which one machine is to run a suite.
struct SuiteOrder {
    Machine machine;
    TestSuitePtr suite;
    QList<CellKey> cellKeys;    ///< Every test runs in these.
    QList<CellKey> missingOnly; ///< A test runs in these only if it has no result there.
};

/// What to run in order to check a release.
struct ReleaseOrder {
    Pairing pairing;         ///< `older` is empty if there is no earlier release.
    QList<Machine> machines; ///< They have only the targets that are to be used.
    bool withFindings = true;
    QList<TestSuitePtr> suites;
    bool onlyMissing = false;
    int jobs = 0; ///< This is as in `RunOptions`.
};

/// Reads test suites, plans their runs and the checks of releases, and launches those.
class SuiteRuns : public QObject
{
    Q_OBJECT

public:
    SuiteRuns(WorkspaceThread& thread, Jobs& jobs, JobLauncher& launcher, ComparisonLoader& comparisons,
              Notifier& notifier);
    ~SuiteRuns() override;

    /// What a dialog can offer.
    struct Offer {
        QList<Machine> machines;
        QList<SuiteSource> recentSuites;
        QList<Toolchain> withResults;
        qsizetype findings = 0;

        bool operator==(const Offer&) const = default;
    };
    void readOffer(QObject* context, Reply<Offer> reply);
    void readSuite(const SuiteSource& source, QObject* context, Reply<TestSuitePtr> reply);
    void forgetSuite(const SuiteSource& source);

    /// Each call makes the answers to all earlier ones lapse, so a dialog may ask after every change.
    void planSuite(const SuiteOrder& order, int jobs, QObject* context, std::function<void(const LaunchPlan&)> handler);
    /// The plan's notes say what its runs cannot settle.
    void planCheck(const ReleaseOrder& order, QObject* context, std::function<void(const LaunchPlan&)> handler);

    /// Launches the jobs, and remembers their suites. A machine without a scheduler gets one job after another.
    void launch(const QList<JobPlan>& plans);
    /// Does the same, and shows the pair's report when the jobs have ended, or at once if there are none.
    void launchCheck(const Pairing& pairing, const QList<JobPlan>& plans);

private:
    void launchWhatMayStart();
    void keepWaitingJobs(const QString& cause);

    WorkspaceThread& m_thread;
    Jobs& m_jobs;
    JobLauncher& m_launcher;
    ComparisonLoader& m_comparisons;
    Notifier& m_notifier;
    QList<Machine> m_machines; ///< The plans were made for these.
    QList<JobPlan> m_waiting;
    QHash<QString, QString> m_runningOn; ///< This maps the id of each job that others wait for to its machine.
    std::shared_ptr<std::atomic<int>> m_latestPlan = std::make_shared<std::atomic<int>>();
};

} // namespace faultline
