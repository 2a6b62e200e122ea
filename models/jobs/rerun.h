#pragma once

#include "models/jobs/jobtally.h"
#include "models/jobs/remotejob.h"
#include "models/jobs/suites/testcollector.h"
#include "models/remote/log/joblog.h"
#include "models/workspace/workspacethread.h"

#include <QElapsedTimer>

namespace faultline {

/// Reads the log of a job of planned runs, and stores each run as soon as it has ended.
///
/// The job is stored before it starts and closed after its last run is stored, and a run has one id however often it is
/// read. So deleting this object, or killing the process, at any moment loses nothing: `collect` carries on.
class Rerun : public QObject, private LogReader
{
    Q_OBJECT

public:
    using FollowMode = RemoteJob::FollowMode;
    enum class Outcome {
        Finished,
        Cancelled,
        LeftRunning,
        LeftUnsubmitted, ///< The queue has no room for the job. Whoever collects it tries again.
    };

    /// `workspaceThread` and `queue` must outlive this object. If `workspaceThread` is null, neither the job nor its
    /// runs are stored.
    Rerun(WorkspaceThread* workspaceThread, Queue& queue, Job job, QObject* parent = nullptr);

    void launch(const JobPlan& plan, FollowMode followMode);
    void collect(FollowMode followMode);
    /// Stops the job. Runs that have ended are kept, and the one under way is kept as void. If the machine does not
    /// answer in time, `done` reports an error, and the job stays in the workspace to be collected.
    void cancel();

    const Job& job() const { return m_job; }
    qsizetype recorded() const { return m_recorded; }
    bool hasRecorded(const QString& runId) const { return m_recordedIds.contains(runId); }
    /// Returns what the recorded runs have found.
    const JobTally& tally() const { return m_tally; }
    /// Returns a text such as "lab: 3 of 28 runs", followed by what the job is waiting for, if anything.
    QString status() const;

signals:
    void transcript(const QString& text);
    void progressed();
    void runRecorded(const faultline::Run& run);
    /// A suite's job emits this in place of `runRecorded`, with a line for each test that has got its result.
    void testsRecorded(const QString& lines);
    /// Reports something that the job could not do, though it has not failed.
    void notice(const QString& message);
    /// This is emitted once, and never before `launch` or `collect` returns.
    void done(const faultline::Result<faultline::Rerun::Outcome>& outcome);

private:
    using Next = RemoteJob::Next;

    void readLog(const QByteArray& piece, Resume resume) override;
    LogProgress logProgress() const;
    void store(JobLog::Update update, Next next);
    void storeTests(const JobLog::Update& update, Next next);
    void announceTests(const QList<TestFindings>& runs);
    const PlannedRun& plannedFor(const Run& run) const;
    void announce(const QList<Run>& runs);

    void handleEnding(const JobEnding& ending);
    void handleFinishedLog();
    void handleStop(const JobEnding& ending);
    void closeWithRemainder(const QString& cause, const Result<Outcome>& outcome);
    void handleMissingFolder(const QString& message);
    void finishWithoutOtherNode(const QString& cause);

    void write(std::function<Result<>(Workspace&)> task, Next next);
    void close(const Result<Outcome>& outcome);
    void finish(const Result<Outcome>& outcome);
    QString machineLabel() const { return m_queue.machine().label(); }
    QString recordedText() const;

    WorkspaceThread* m_workspaceThread;
    Queue& m_queue;
    Job m_job;
    JobLog m_log;
    RemoteJob m_remote;
    std::optional<TestCollector> m_tests; ///< Only a suite's job has this.
    QStringList m_lacks;                  ///< These say why a suite's own command has not given all its results.
    QElapsedTimer m_sinceFirstRun;
    bool m_started = false;     ///< The job is in the workspace, or on its way there.
    bool m_hasReplaced = false; ///< The runs that this job makes up for have been dropped.
    bool m_done = false;
    bool m_wasStopped = false;
    qsizetype m_recorded = 0;
    QSet<QString> m_recordedIds;
    QSet<QString> m_finishedIds; ///< These runs were not cut short from outside.
    JobTally m_tally;
};

} // namespace faultline
