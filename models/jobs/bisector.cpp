#include "models/jobs/bisector.h"

#include "models/remote/script/jobscript.h"

namespace faultline {
namespace {

const QString searchStopped = u"The search has stopped. Start it again to carry on."_s;

} // namespace

Bisector::Bisector(WorkspaceThread& workspaceThread, Jobs& jobs, FindingPtr finding, Machine machine, QString family,
                   QString target, QObject* parent)
    : QObject(parent),
      m_workspaceThread(workspaceThread),
      m_jobs(jobs),
      m_shown(std::move(finding)),
      m_machine(std::move(machine)),
      m_family(std::move(family)),
      m_target(std::move(target))
{
    connect(&jobs, &Jobs::ended, this, [this](const Job& job, qsizetype, const Result<Rerun::Outcome>& outcome) {
        if (job.id != m_job) {
            return;
        }
        if (outcome == Rerun::Outcome::Finished) {
            loadFinding();
        } else {
            emit done(fail(searchStopped));
        }
    });
    // A cancel can come between two jobs, or too late for the job under way.
    connect(&jobs, &Jobs::cancelRequested, this, [this] { m_cancelled = true; });
}

void Bisector::start()
{
    m_cancelled = false;
    loadFinding();
}

void Bisector::loadFinding()
{
    m_workspaceThread.read([id = m_shown->id()](Workspace& workspace) { return workspace.finding(id); }, this,
                           [this](const Result<FindingPtr>& finding) { step(finding); });
}

void Bisector::step(const Result<FindingPtr>& finding)
{
    if (!finding || (*finding)->variant() != m_shown->variant()) {
        emit done(finding ? fail(u"The search has stopped, because %1 has changed."_s.arg(m_shown->id()))
                          : fail(finding));
        return;
    }
    const Bisection bisection = Bisection::of(**finding, m_machine, m_family, m_target, m_tried);
    const std::optional<Toolchain> next = bisection.next();
    if (!next) {
        emit done(bisection.conclusions());
    } else if (m_cancelled) {
        emit done(fail(searchStopped));
    } else if (const Result<JobPlan> plan = planJob(m_machine, {{*finding, {{*next, m_target}}}})) {
        m_tried << *next;
        m_job = plan->job.id;
        m_jobs.launch(m_machine, *plan, Rerun::FollowMode::Wait);
    } else {
        emit done(fail(plan));
    }
}

} // namespace faultline
