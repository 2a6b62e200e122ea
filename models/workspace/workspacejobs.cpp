// This file implements the members of `Workspace` for jobs, and for what was cut off from them.

#include "models/store/records.h"
#include "models/workspace/workspace.h"

namespace faultline {
namespace {

/// Takes out the runs that the successor makes up for. Returns true if there were any.
bool dropReplaced(Job& cutOff, const Job& successor)
{
    QSet<QString> replaced;
    for (const PlannedRun& planned : successor.runs) {
        replaced << planned.replaces;
    }
    return cutOff.runs.removeIf([&](const PlannedRun& planned) { return replaced.contains(planned.run.id); }) > 0;
}

QList<Job> jobsThatAre(bool cutOff, QList<Job> jobs)
{
    jobs.removeIf([&](const Job& job) { return job.reduction || job.cutOff.isEmpty() == cutOff; });
    return jobs;
}

QList<Job> unclaimedAmong(const QList<Job>& all)
{
    QList<Job> list = jobsThatAre(true, all);
    for (const Job& open : jobsThatAre(false, all)) {
        for (Job& cutOff : list) {
            dropReplaced(cutOff, open);
        }
    }
    list.removeIf([](const Job& job) { return job.runs.isEmpty(); });
    return list;
}

} // namespace

Result<> Workspace::addJob(const Job& job)
{
    return writeOnly({.jobs = true}, [&]() -> Result<> {
        if (!job.runs.value(0).replaces.isEmpty()) {
            QList<Job> offered = unclaimedAmong(records::jobs(m_database));
            if (std::ranges::none_of(offered, [&](Job& cutOff) { return dropReplaced(cutOff, job); })) {
                return fail(u"These runs have been resubmitted or forgotten meanwhile."_s);
            }
        }
        records::addJob(m_database, job);
        return {};
    });
}

Result<QList<Job>> Workspace::openJobs()
{
    return transact(Access::Read,
                    [&]() -> Result<QList<Job>> { return jobsThatAre(false, records::jobs(m_database)); });
}

Result<QList<Job>> Workspace::openReductions()
{
    return transact(Access::Read, [&]() -> Result<QList<Job>> {
        QList<Job> jobs = records::jobs(m_database);
        jobs.removeIf([](const Job& job) { return !job.reduction; });
        return jobs;
    });
}

Result<> Workspace::updateJob(const Job& job)
{
    return writeOnly({.jobs = true}, [&]() -> Result<> {
        records::replaceJob(m_database, job);
        return {};
    });
}

Result<QList<Job>> Workspace::cutOffJobs()
{
    return transact(Access::Read, [&]() -> Result<QList<Job>> { return unclaimedAmong(records::jobs(m_database)); });
}

Result<> Workspace::dropCutOffRuns(const Job& successor)
{
    return writeOnly({.jobs = true}, [&]() -> Result<> {
        for (Job& cutOff : jobsThatAre(true, records::jobs(m_database))) {
            if (!dropReplaced(cutOff, successor)) {
                continue;
            }
            if (cutOff.runs.isEmpty()) {
                records::removeJob(m_database, cutOff.id);
            } else {
                records::replaceJob(m_database, cutOff);
            }
        }
        return {};
    });
}

} // namespace faultline
