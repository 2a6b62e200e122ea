#pragma once

#include "models/domain/reduction/procedure.h"
#include "models/jobs/reduce/threadedtester.h"
#include "models/workspace/workspacethread.h"
#include <QElapsedTimer>
#include <QLockFile>

namespace faultline {

/// Reduces one finding on a machine, or studies what its bug depends on, and stores the result.
///
/// The workspace has the best program so far until the end. So deleting this object, or killing the process, loses at
/// most a second's work: a new `Reduction` with the stored job carries on.
class Reduction : public QObject
{
    Q_OBJECT

public:
    struct Sample {
        double seconds = 0;
        int lines = 0;
    };

    struct Report {
        QString summary; ///< These sentences say what has come of it.
        reduction::Outcome outcome;
        bool hasSucceeded = false;
    };

    /// `job` is a stored one, or has only a `reduction`. `workspaceThread` and `queue` must outlive this object.
    Reduction(WorkspaceThread& workspaceThread, Queue& queue, FindingPtr finding, Job job, QObject* parent = nullptr);
    ~Reduction() override;

    /// Returns true if a process on this computer is reducing the finding.
    static bool isUnderWay(const QString& workspace, const QString& finding);

    void start();
    /// Ends the search, and keeps the best program once it is confirmed. A second call keeps it without that.
    void stop();
    Allocation& allocation() { return m_allocation; }

    const QString& jobId() const { return m_job.id; }
    const OpenReduction& state() const { return m_state; }
    /// Returns the best program so far, which at first is the original.
    Variant best() const { return m_state.best.value_or(reduction::subjectOf(*m_finding)); }
    const QList<Sample>& samples() const { return m_samples; }
    const QStringList& guards() const { return m_guards; }
    /// Returns the step that is being tried, or what the job is waiting for.
    QString step() const;
    /// Returns a text such as "120 lines (at first 990), 35 builds".
    QString figures() const;
    double seconds() const;
    bool isStopping() const { return m_isStopping; }
    /// After an error, the workspace may still have the reduction, to be resumed.
    const std::optional<Result<Report>>& result() const { return m_result; }

signals:
    void changed();
    void notice(const QString& message);
    /// This is emitted once, when there is a `result`.
    void done();

private:
    void noteBest(const Variant& best);
    void noteTime();
    void storeJob(const Job& job, Allocation::Next next);
    void storeProgress();
    void breakOff(const QString& message, bool mayLive);
    void keepUnconfirmed();
    void conclude(const Result<reduction::Outcome>& outcome);
    void close(const Result<Report>& report);
    void releaseAndFinish(const Result<Report>& report);
    Report reportOf(const reduction::Outcome& outcome, bool hasChangedMeanwhile) const;

    WorkspaceThread& m_workspaceThread;
    FindingPtr m_finding;
    Machine m_machine;
    Job m_job;
    OpenReduction m_state;
    Allocation m_allocation;
    ThreadedTester m_tester;
    std::unique_ptr<QThread> m_thread;
    QTimer m_clock;
    QElapsedTimer m_sinceTick;
    qint64 m_servedMs = 0;
    int m_earlierBuilds = 0;
    QList<Sample> m_samples;
    QString m_step;
    QStringList m_guards;
    std::unique_ptr<QLockFile> m_lock;
    std::optional<reduction::Outcome> m_beforeStudy;
    std::optional<Result<Report>> m_result;
    bool m_hasNewBest = false;
    bool m_isStopping = false;
    bool m_isEnding = false;
};

/// Returns a plan to show before a reduction starts: its first round, with the program's own commands.
Result<JobPlan> previewOf(const Machine& machine, const Finding& finding, const OpenReduction& reduction);

/// Returns the stored job that has left off reducing the finding, as the finding is now, on this machine.
std::optional<Job> resumableAmong(const QList<Job>& reductions, const Finding& finding, const QString& machine);

} // namespace faultline
