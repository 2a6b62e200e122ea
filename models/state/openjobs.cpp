#include "models/state/openjobs.h"

#include "models/jobs/jobs.h"
#include "models/state/machinelist.h"
#include "models/workspace/machines.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

OpenJobs::OpenJobs(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, Notifier& notifier)
    : m_thread(thread), m_jobs(jobs), m_machines(machines), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::changed, this, [this](const WorkspaceChanges& changes) {
        if (changes.jobs) {
            reload();
        }
    });
    // The runs of a job belong to the workspace that started it.
    connect(&thread, &WorkspaceThread::leaving, &jobs, &Jobs::leaveAll);
    connect(&jobs, &Jobs::changed, this, &OpenJobs::changed);
    connect(&jobs, &Jobs::notice, &notifier, &Notifier::showNotice);
    connect(&jobs, &Jobs::ended, this,
            [this](const Job& job, qsizetype recorded, const Result<Rerun::Outcome>& outcome, const JobTally& tally) {
                m_notifier.clearError(m_errors.take(job.machine));
                if (!outcome) {
                    m_errors[job.machine] = m_notifier.showError(outcome.error().message);
                    if (recorded > 0) {
                        emit concluded(u"Stopped on %1: %2 recorded. %3"_s.arg(job.machine, counted(recorded, u"run"),
                                                                               tally.text()),
                                       tally.hasFoundBug());
                    }
                    return;
                }
                const QString form = *outcome == Rerun::Outcome::Cancelled ? u"Cancelled on %2: %1 recorded. %3"_s
                                     : recorded == 0                       ? u"%1 finished on %2. %3"_s
                                                                           : u"%1 finished on %2: %3"_s;
                const QString text = form.arg(counted(recorded, u"run"), job.machine, tally.text()).trimmed();
                m_notifier.showStatus(text);
                emit concluded(text, tally.hasFoundBug());
            });
}

QList<Job> OpenJobs::waiting() const
{
    QList<Job> jobs = m_open;
    jobs.removeIf([this](const Job& job) { return m_jobs.follows(job.id); });
    return jobs;
}

QList<CellKey> OpenJobs::runningCells(const QString& finding) const
{
    QList<CellKey> cellKeys;
    for (const Rerun* rerun : m_jobs.active()) {
        for (const PlannedRun& planned : rerun->job().runs) {
            if (planned.run.finding == finding && planned.run.purpose != Purpose::BundleTest && !rerun->job().suite &&
                !rerun->hasRecorded(planned.run.id)) {
                cellKeys << planned.run.cellKey;
            }
        }
    }
    return cellKeys;
}

void OpenJobs::collectWaiting()
{
    m_machines.load(this, [this, jobs = waiting()](const Result<>& loaded) {
        for (const Job& job : jobs) {
            const Result<Machine> machine =
                loaded.and_then([&] { return machines::named(m_machines.all(), job.machine); });
            m_notifier.report(
                machine.transform([&](const Machine& found) { m_jobs.collect(found, job, Rerun::FollowMode::Wait); }));
        }
    });
}

QList<Job> OpenJobs::cutOffBatch() const
{
    QList<Job> batch = m_cutOff;
    batch.removeIf([first = m_cutOff.value(0)](const Job& job) {
        return first.batch.isEmpty() ? job.id != first.id : job.batch != first.batch;
    });
    return batch;
}

void OpenJobs::forget(const Job& job)
{
    m_thread.write([id = job.id](Workspace& workspace) { return workspace.closeJob(id); }, this, m_notifier.reporter());
}

void OpenJobs::reload()
{
    m_thread.read([](Workspace& workspace) { return workspace.openJobs(); }, this,
                  [this](const Result<QList<Job>>& jobs) {
                      m_notifier.report(jobs.transform([this](const QList<Job>& read) { m_open = read; }));
                  });
    m_thread.read([](Workspace& workspace) { return workspace.cutOffJobs(); }, this,
                  [this](const Result<QList<Job>>& jobs) {
                      m_cutOff = jobs.value_or(QList<Job>());
                      emit changed();
                  });
}

} // namespace faultline
