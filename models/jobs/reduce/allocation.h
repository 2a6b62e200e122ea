#pragma once

#include "models/jobs/remotejob.h"
#include "models/remote/log/joblog.h"
#include "models/remote/script/rounds.h"

namespace faultline {

/// Runs rounds on a machine, one at a time, all in one job of its scheduler. If that job ends, as at its time limit,
/// the round is run again in a new one. Destroying this object leaves the job to end by itself when nobody feeds it.
class Allocation : public QObject, private LogReader
{
    Q_OBJECT

public:
    using Next = RemoteJob::Next;
    /// Stores a job that is about to be submitted, and then calls `next`.
    using Storing = std::function<void(const Job& job, Next next)>;
    using RoundHandler = std::function<void(const QList<Run>&)>;

    /// `queue` must outlive this object.
    Allocation(Queue& queue, Storing store, QObject* parent = nullptr);

    void setIdleTime(std::chrono::seconds idleTime) { m_idleTime = idleTime; }
    /// Uses this job of an earlier process for as long as it lives.
    void adopt(const Job& job);
    /// Calls the handler with the round's runs, unless `failed` is emitted first.
    void run(const JobPlan& round, RoundHandler handler);
    void fetch(const QString& name, const FetchHandler& handler);
    /// Asks a C-Vise round to end, even one that has not been sent yet.
    void interruptRound();
    /// Ends the job and removes its folder. It calls `next` whether or not that has worked.
    void release(Next next);

    /// Returns true while the job has its node.
    bool isServing() const { return m_isServing; }
    /// Returns what the job is waiting for, or an empty string.
    QString status() const;

signals:
    void changed();
    void notice(const QString& message);
    /// No round can be run. If `mayLive` is set, the job may still be on the machine.
    void failed(const QString& message, bool mayLive);

private:
    struct Round {
        JobPlan plan;
        RoundHandler handler;
        std::optional<JobLog> log; ///< It is there once the round has been sent to the present job.
        QList<Run> runs;
    };

    void readLog(const QByteArray& piece, Resume resume) override;
    void attach(const Job& job);
    void submitNew();
    void sendRound();
    void handleEnding(const JobEnding& ending);
    void detach();

    Queue& m_queue;
    Storing m_store;
    std::chrono::seconds m_idleTime = usualIdleTime;
    Job m_job;
    RemoteJob* m_remote = nullptr;
    std::optional<Round> m_round;
    QByteArray m_tail; ///< The end of the log so far, in which one of the job's own marks may have begun.
    bool m_hasFolder = false;
    bool m_isServing = false;
    bool m_hasEnded = false;
    bool m_isAdopted = false;
    bool m_isInterrupted = false;
    int m_fruitlessJobs = 0; ///< This many jobs in a row have ended without finishing a round.
    Next m_afterRelease;
};

} // namespace faultline
