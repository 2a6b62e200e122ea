#pragma once

#include "models/remote/log/joblog.h"
#include "models/remote/requests.h"
#include "models/remote/schedulers/queue.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

/// Sees one job through: connects, starts it, follows its log, stores each run as it lands, and clears up.
///
/// The job is stored before it starts and closed after its last run is stored, and a run has one id however often it is
/// read. So deleting this object, or killing the process, at any moment loses nothing: `collect` carries on.
class Rerun : public QObject
{
    Q_OBJECT

public:
    enum class FollowMode {
        Wait,  ///< Until the job ends.
        Leave, ///< Let a job that has not ended run on.
    };
    enum class Outcome { Finished, Cancelled, LeftRunning };

    /// `workspaceThread` and `queue` must outlive this object. Without a session, neither the job nor its runs are
    /// stored.
    Rerun(WorkspaceThread* workspaceThread, Queue& queue, Job job, QObject* parent = nullptr);

    void launch(const JobPlan& plan, FollowMode followMode);
    void collect(FollowMode followMode);
    /// Stops the job. Runs that have ended are kept, and the one under way is kept as void.
    void cancel();

    const Job& job() const { return m_job; }
    qsizetype recorded() const { return m_recorded; }
    /// "lab: 3 of 28 runs", with what the scheduler says while the job is not running.
    QString status() const;

signals:
    void transcript(const QString& text);
    void progressed();
    void runRecorded(const faultline::Run& run);
    /// Something that the job could not do, though it has not failed.
    void notice(const QString& message);
    /// Emitted once, and never before `launch` or `collect` returns.
    void done(const faultline::Result<faultline::Rerun::Outcome>& outcome);

private:
    enum class Cancelling { No, Asked, Sent };
    using Next = std::function<void()>;

    void ask(const QString& request, std::function<void(const Channel::Reply&)> next);
    void write(std::function<Result<>(Workspace&)> task, Next next);
    void poll();
    void pollNow();
    void pollLater(bool hadNews);
    void sendCancel();
    void read(const requests::FolderState& folder, const std::optional<QueueState>& state);
    void decide(const requests::FolderState& folder, const std::optional<QueueState>& state);
    void endEarly(const requests::FolderState& folder, const QueueState& state);
    void doWithoutOtherNode(const QString& cause);
    void handleMissingFolder();
    void store(JobLog::News news, Next next);
    void close(const Result<Outcome>& outcome);
    void finish(const Result<Outcome>& outcome);
    const Machine& machine() const { return m_queue.machine(); }
    /// The scheduler's id for the latest submission. Empty until it has given one.
    QString queuedAs() const { return m_ids.isEmpty() ? QString() : m_ids.last(); }

    WorkspaceThread* m_workspaceThread;
    Queue& m_queue;
    Job m_job;
    JobLog m_log;
    QStringList m_ids; ///< One for each submission.
    QTimer m_pollTimer;
    FollowMode m_followMode = FollowMode::Wait;
    Cancelling m_cancelling = Cancelling::No;
    QString m_lackOfNodes;   ///< Why the gate's second job was withdrawn.
    int m_readsSinceEnd = 0; ///< Of the log, with nothing new in it.
    int m_readsWithoutId = 0;
    bool m_started = false;
    bool m_done = false;
    qsizetype m_recorded = 0;
};

} // namespace faultline
