#include "models/jobs/jobs.h"

#include "models/workspace/trustedcommands.h"

namespace faultline {

Jobs::Jobs(WorkspaceThread& workspaceThread, Channel::Prompts prompts, QObject* parent)
    : QObject(parent), m_workspaceThread(workspaceThread), m_prompts(prompts)
{
}

Jobs::~Jobs()
{
    qDeleteAll(m_active);
}

void Jobs::launch(const Machine& machine, const JobPlan& plan, Rerun::FollowMode followMode)
{
    // Whoever launches a plan has shown it, or has checked that its commands were approved before.
    m_workspaceThread.work([plan] { return trustedcommands::remember(plan.ownCommands.keys()); }, this,
                           [](const Result<>&) {});
    follow(machine, plan.job)->launch(plan, followMode);
    emit changed();
}

void Jobs::collect(const Machine& machine, const Job& job, Rerun::FollowMode followMode)
{
    if (!follows(job.id)) {
        follow(machine, job)->collect(followMode);
        emit changed();
    }
}

void Jobs::cancelAll()
{
    emit cancelRequested();
    for (Rerun* rerun : std::as_const(m_active)) {
        rerun->cancel();
    }
}

void Jobs::leaveAll()
{
    qDeleteAll(std::exchange(m_active, {}));
    emit changed();
}

bool Jobs::follows(const QString& jobId) const
{
    return std::ranges::any_of(m_active, [&](const Rerun* rerun) { return rerun->job().id == jobId; });
}

Queue& Jobs::queueFor(const Machine& machine)
{
    auto channel = std::ranges::find_if(m_channels, [&](Channel* known) { return known->adopt(machine); });
    if (channel == m_channels.end()) {
        channel = m_channels.insert(channel, new Channel(machine, m_prompts, this));
        connect(*channel, &Channel::prompted, this, &Jobs::prompted);
    }
    auto queue = std::ranges::find(m_queues, machine, &Queue::machine);
    if (queue == m_queues.end()) {
        queue = m_queues.insert(queue, new Queue(**channel, machine, this));
    }
    return **queue;
}

Rerun* Jobs::follow(const Machine& machine, const Job& job)
{
    auto* rerun = new Rerun(&m_workspaceThread, queueFor(machine), job, this);
    m_active << rerun;
    connect(rerun, &Rerun::transcript, this, &Jobs::transcript);
    connect(rerun, &Rerun::runRecorded, this, &Jobs::runRecorded);
    connect(rerun, &Rerun::testsRecorded, this, &Jobs::testsRecorded);
    connect(rerun, &Rerun::notice, this, &Jobs::notice);
    connect(rerun, &Rerun::progressed, this, &Jobs::changed);
    connect(rerun, &Rerun::done, this, [this, rerun](const Result<Rerun::Outcome>& outcome) {
        m_active.removeOne(rerun);
        rerun->deleteLater();
        emit ended(rerun->job(), rerun->recorded(), outcome, rerun->tally());
        emit changed();
    });
    return rerun;
}

} // namespace faultline
