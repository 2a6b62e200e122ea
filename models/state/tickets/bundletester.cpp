#include "models/state/tickets/bundletester.h"

#include "models/jobs/bundleplan.h"
#include "models/jobs/jobs.h"
#include "models/state/machinelist.h"
#include "models/state/tickets/ticketdraft.h"
#include "models/workspace/machines.h"
#include "models/workspace/trustedcommands.h"

namespace faultline {

BundleTester::BundleTester(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, const TicketDraft& draft,
                           QObject* parent)
    : QObject(parent), m_thread(thread), m_jobs(jobs), m_machines(machines), m_draft(draft)
{
    connect(&draft, &TicketDraft::composed, this, &BundleTester::changed);
    connect(&machines, &MachineList::changed, this, &BundleTester::changed);
    connect(&jobs, &Jobs::changed, this, &BundleTester::changed);
    connect(&jobs, &Jobs::ended, this, [this](const Job& job, qsizetype, const Result<Rerun::Outcome>& outcome) {
        if (!outcome && isOfThisTicket(job)) {
            m_error = outcome.error().message;
        }
    });
    machines.loadIfChanged();
}

bool BundleTester::hasBundle() const
{
    return !m_draft.ticket().bundle.files.isEmpty();
}

const tickets::Proof& BundleTester::proof() const
{
    return m_draft.ticket().bundle.proof;
}

QStringList BundleTester::machineNames() const
{
    QStringList names;
    for (const Machine& machine :
         machinesForBundle(m_draft.ticket().bundle, m_machines.all()).value_or(QList<Machine>())) {
        names << machine.name;
    }
    return names;
}

QString BundleTester::problem() const
{
    const Result<QList<Machine>> fitting = machinesForBundle(m_draft.ticket().bundle, m_machines.all());
    return fitting || !hasBundle() ? m_error : fitting.error().message;
}

QString BundleTester::progress() const
{
    const Rerun* rerun = underWay();
    return rerun ? u"Testing the bundle. "_s + rerun->status() : u"Packing the bundle…"_s;
}

void BundleTester::test(const QString& machineName)
{
    if (isBusy() || machineName.isEmpty()) {
        return;
    }
    m_isPlanning = true;
    m_error.clear();
    emit changed();
    // The machines file is read again, so that a plan never rests on an older one.
    m_thread.work(
        [bundle = m_draft.ticket().bundle, machineName] {
            return machines::load()
                .and_then([&](const QList<Machine>& all) { return machines::named(all, machineName); })
                .and_then([&](const Machine& machine) {
                    return planBundleTest(bundle, machine).transform([&](const JobPlan& plan) {
                        return Planned{machine, plan, trustedcommands::check(plan).has_value()};
                    });
                });
        },
        this, [this](const Result<Planned>& planned) { handlePlan(planned); });
}

void BundleTester::handlePlan(const Result<Planned>& planned)
{
    if (!std::exchange(m_isPlanning, false)) {
        return; // The user has cancelled.
    }
    if (!planned) {
        m_error = planned.error().message;
    } else if (planned->isTrusted) {
        m_jobs.launch(planned->machine, planned->plan, Rerun::FollowMode::Wait);
    } else {
        m_awaitingApproval = *planned;
        emit approvalNeeded(planned->machine.label(), planned->plan.ownCommands.keys().join(u"\n\n"_s));
    }
    emit changed();
}

void BundleTester::approve()
{
    if (const std::optional<Planned> planned = std::exchange(m_awaitingApproval, {})) {
        m_jobs.launch(planned->machine, planned->plan, Rerun::FollowMode::Wait);
    }
}

void BundleTester::cancel()
{
    m_isPlanning = false;
    if (Rerun* rerun = underWay()) {
        rerun->cancel();
    }
    emit changed();
}

bool BundleTester::isOfThisTicket(const Job& job) const
{
    return !job.runs.isEmpty() && job.runs.first().run.purpose == Purpose::BundleTest &&
           job.runs.first().run.finding == m_draft.findingId();
}

Rerun* BundleTester::underWay() const
{
    const auto found =
        std::ranges::find_if(m_jobs.active(), [this](const Rerun* rerun) { return isOfThisTicket(rerun->job()); });
    return found == m_jobs.active().end() ? nullptr : *found;
}

} // namespace faultline
