#pragma once

#include "models/jobs/rerun.h"
#include "models/remote/connection/channel.h"

namespace faultline {

/// Holds the reruns that this process follows, over one connection for each machine.
class Jobs : public QObject
{
    Q_OBJECT

public:
    Jobs(WorkspaceThread& workspaceThread, Channel::Prompts prompts, QObject* parent = nullptr);
    ~Jobs() override;

    void launch(const Machine& machine, const JobPlan& plan, Rerun::FollowMode followMode);
    void collect(const Machine& machine, const Job& job, Rerun::FollowMode followMode);
    void cancelAll();
    /// Stops following. The jobs run on, and can be collected later.
    void leaveAll();

    const QList<Rerun*>& active() const { return m_active; }
    bool follows(const QString& jobId) const;
    /// Returns the machine's queue, which lives as long as this object. Machines with one login share a connection.
    Queue& queueFor(const Machine& machine);

signals:
    /// The list of active reruns has changed, or the progress of one of them.
    void changed();
    /// The user has cancelled. Whatever starts one job after another must start no more.
    void cancelRequested();
    void transcript(const QString& text);
    void runRecorded(const faultline::Run& run);
    void testsRecorded(const QString& lines);
    void notice(const QString& message);
    void prompted(const QString& machine, faultline::Prompt* prompt);
    void ended(const faultline::Job& job, qsizetype recorded,
               const faultline::Result<faultline::Rerun::Outcome>& outcome, const faultline::JobTally& tally);

private:
    Rerun* follow(const Machine& machine, const Job& job);

    WorkspaceThread& m_workspaceThread;
    Channel::Prompts m_prompts;
    QList<Channel*> m_channels;
    QList<Queue*> m_queues;
    QList<Rerun*> m_active;
};

} // namespace faultline
