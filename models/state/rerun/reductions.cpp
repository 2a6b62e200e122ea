#include "models/state/rerun/reductions.h"

#include "models/jobs/jobs.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/workspace/machines.h"
#include "models/workspace/trustedcommands.h"

namespace faultline {

QList<ReductionPlace> reductionPlacesOf(const Finding& finding, const QList<Machine>& machines, const CellKey& hint)
{
    QList<ReductionPlace> places;
    for (const Machine& machine : machines) {
        for (const CellKey& cellKey : machine.cellsFor(reduction::subjectOf(finding).program)) {
            places << ReductionPlace{machine, cellKey};
        }
    }
    std::ranges::stable_sort(places, {}, [&](const ReductionPlace& place) {
        const Cell* cell = finding.matrix.find(place.cellKey);
        const bool passes = cell && cell->state == CellState::Correct;
        const bool hasRunThere = std::ranges::any_of(finding.runs, [&](const Run& run) {
            return run.cellKey == place.cellKey && run.machine == place.machine.name;
        });
        return std::tuple(passes, place.cellKey != hint, !(cell && cell->showsBug()), !hasRunThere);
    });
    return places;
}

Reductions::Reductions(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, Notifier& notifier)
    : m_thread(thread), m_jobs(jobs), m_machines(machines), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::changed, this, [this](const WorkspaceChanges& changes) {
        if (changes.jobs) {
            reload();
        }
    });
    // A process that dies writes nothing to the workspace.
    connect(&thread, &WorkspaceThread::lookingOutside, this, [this] {
        if (m_isAnyUnderWay) {
            reload();
        }
    });
    // A reduction belongs to the workspace that started it, and can be resumed there.
    connect(&thread, &WorkspaceThread::leaving, this, [this] {
        m_all.clear();
        qDeleteAll(findChildren<Reduction*>());
        emit changed();
    });
}

Reduction* Reductions::runningFor(const QString& finding) const
{
    const auto found = std::ranges::find_if(
        m_all, [&](const Reduction* each) { return !each->result() && each->state().finding == finding; });
    return found == m_all.end() ? nullptr : *found;
}

QList<Job> Reductions::interrupted() const
{
    QList<Job> jobs = m_stored;
    jobs.removeIf(
        [this](const Job& job) { return runningFor(job.reduction.value_or(OpenReduction()).finding) != nullptr; });
    return jobs;
}

void Reductions::start(const Machine& machine, const FindingPtr& finding, const Job& job, const JobPlan& preview)
{
    m_thread.work([preview] { return trustedcommands::remember(preview.ownCommands.keys()); }, this,
                  [](const Result<>&) {});
    dismissEndedFor(finding->id());
    auto* reduction = new Reduction(m_thread, m_jobs.queueFor(machine), finding, job, this);
    m_all << reduction;
    connect(reduction, &Reduction::changed, this, &Reductions::changed);
    connect(reduction, &Reduction::notice, &m_notifier, &Notifier::showNotice);
    connect(reduction, &Reduction::done, this, [this, reduction] {
        reload();
        emit ended(reduction);
        emit changed();
    });
    reduction->start();
    emit started(reduction);
    emit changed();
}

void Reductions::dismissEndedFor(const QString& finding)
{
    for (Reduction* reduction : QList(m_all)) {
        if (reduction->result() && reduction->state().finding == finding) {
            dismiss(reduction);
        }
    }
}

void Reductions::giveUp(const Job& job)
{
    m_thread.write([id = job.id](Workspace& workspace) { return workspace.closeJob(id); }, this, m_notifier.reporter());
    // Its allocation ends by itself, but only Faultline removes the folder.
    if (const Result<Machine> machine = machines::named(m_machines.all(), job.machine)) {
        auto* allocation = new Allocation(m_jobs.queueFor(*machine), {}, this);
        allocation->adopt(job);
        allocation->release([allocation] { allocation->deleteLater(); });
    }
}

void Reductions::dismiss(Reduction* reduction)
{
    m_all.removeOne(reduction);
    reduction->deleteLater();
    emit changed();
}

void Reductions::reload()
{
    const auto read = [](Workspace& workspace) {
        return workspace.openReductions().transform([&](QList<Job> jobs) {
            const bool isAnyUnderWay = jobs.removeIf([&](const Job& job) {
                return Reduction::isUnderWay(workspace.path(), job.reduction.value_or(OpenReduction()).finding);
            }) > 0;
            return std::pair(jobs, isAnyUnderWay);
        });
    };
    m_thread.read(read, this, [this](const Result<std::pair<QList<Job>, bool>>& found) {
        std::tie(m_stored, m_isAnyUnderWay) = found.value_or(std::pair(QList<Job>(), false));
        emit changed();
    });
}

} // namespace faultline
