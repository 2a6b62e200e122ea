#pragma once

#include "models/remote/channel.h"
#include "models/remote/joblog.h"
#include "models/remote/scheduler.h"
#include "models/workspace/session.h"

namespace faultline {

/// Sees one job through: connects, starts it, follows its log, stores each run as it lands, and clears up.
///
/// The job is stored before it starts and closed after its last run is stored, and a run has one id however often it is
/// read. So deleting this object, or killing the process, at any moment loses nothing: `collect` carries on.
class Rerun : public QObject
{
    Q_OBJECT

public:
    enum class Patience {
        Wait,  ///< Until the job ends.
        Leave, ///< Let a job that has not ended run on.
    };
    enum class Outcome { Finished, Cancelled, LeftRunning };

    /// `session` and `channel` must outlive this object.
    Rerun(Session& session, Channel& channel, Machine machine, Job job, QObject* parent = nullptr);

    void launch(const JobPlan& plan, Patience patience);
    void collect(Patience patience);
    /// Stops the job. Runs that have ended are kept, and the one under way is kept as void.
    void cancel();

    const Job& job() const { return m_job; }
    qsizetype recorded() const { return m_recorded; }
    bool hasStarted() const { return m_started; }

signals:
    void transcript(const QString& text);
    void progressed();
    void runRecorded(const faultline::Run& run);
    /// Emitted once, and never before `launch` or `collect` returns.
    void done(const faultline::Result<faultline::Rerun::Outcome>& outcome);

private:
    enum class Cancelling { No, Asked, Sent };

    bool prepare(Patience patience);
    void ask(const QString& request, std::function<void(const Channel::Reply&)> next);
    void start(const JobPlan& plan);
    void poll();
    void handlePoll(const Channel::Reply& reply);
    void handleMissingFolder();
    void store(const JobLog::News& news, std::function<void()> next);
    void close(const Result<Outcome>& outcome);
    void finish(const Result<Outcome>& outcome);

    Session& m_session;
    Channel& m_channel;
    Machine m_machine;
    Job m_job;
    JobLog m_log;
    std::shared_ptr<const Scheduler> m_scheduler;
    QTimer m_pollTimer;
    Patience m_patience = Patience::Wait;
    Cancelling m_cancelling = Cancelling::No;
    bool m_started = false;
    bool m_done = false;
    qsizetype m_recorded = 0;
};

} // namespace faultline
