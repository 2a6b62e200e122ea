#include "models/state/rerun/joblauncher.h"

#include "models/jobs/bisector.h"
#include "models/state/findinglist.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

JobLauncher::JobLauncher(WorkspaceThread& thread, OpenWorkspace& workspace, FindingList& list, MachineList& machines,
                         Jobs& jobs, Notifier& notifier)
    : m_thread(thread), m_workspace(workspace), m_list(list), m_machines(machines), m_jobs(jobs), m_notifier(notifier)
{
}

const QList<Machine>& JobLauncher::machines() const
{
    return m_machines.all();
}

void JobLauncher::loadMachines(QObject* context, Reply<> reply)
{
    m_machines.load(context, std::move(reply));
}

void JobLauncher::readFinding(const QString& id, QObject* context, std::function<void(const FindingPtr&)> handler)
{
    m_workspace.flushEdits();
    m_list.readFinding(id, context, std::move(handler));
}

void JobLauncher::findCells(const BatchScope& scope, const QList<Machine>& machines, QObject* context,
                            Reply<QList<RerunRequest>> reply)
{
    m_thread.read(
        [scope, machines](Workspace& workspace) {
            return workspace.requests(scope.ids,
                                      [&](const Finding& finding) { return scope.cells(finding, machines); });
        },
        context, std::move(reply));
}

void JobLauncher::launch(const Machine& machine, const JobPlan& plan)
{
    m_jobs.launch(machine, plan, Rerun::FollowMode::Wait);
}

void JobLauncher::bisect(const FindingPtr& finding, const Machine& machine, const QString& family,
                         const QString& target)
{
    auto* bisector = new Bisector(m_thread, m_jobs, finding, machine, family, target, this);
    connect(&m_workspace, &OpenWorkspace::opened, bisector, &QObject::deleteLater);
    connect(
        bisector, &Bisector::done, this,
        [this, bisector, about = u"%1 on %2: "_s.arg(finding->id(), target)](const Result<QStringList>& conclusions) {
            bisector->deleteLater();
            m_notifier.showNotice(about + (conclusions ? conclusions->join(u' ') : conclusions.error().message));
        });
    bisector->start();
}

} // namespace faultline
