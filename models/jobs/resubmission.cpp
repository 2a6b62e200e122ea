#include "models/jobs/resubmission.h"

#include "models/domain/planning/remainder.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/suitejobs.h"
#include "models/workspace/workspace.h"

namespace faultline {
namespace {

Result<QList<JobPlan>> planRestOfSuite(const Machine& machine, const Job& cutOff, const SuiteLaunch& launch, int jobs)
{
    return TestSuite::of(launch.source, launch.files).and_then([&](const TestSuite& suite) {
        QList<TestRequest> requests;
        for (const PlannedRun& undone : cutOff.runs) {
            if (const SuiteTest* test = suite.testNamed(undone.run.finding)) {
                requests << TestRequest{test, undone.run.cellKey};
            }
        }
        return planSuite(machine, suite, requests, jobs, launch.id);
    });
}

Result<QList<JobPlan>> planRestOfFindings(Workspace& workspace, const Machine& machine, const Job& cutOff, int jobs)
{
    Remainder remainder = remainderOf(cutOff);
    remainder.options.jobs = jobs;
    const auto stillPossible = [&](const Finding& finding) {
        QList<CellKey> cellKeys = remainder.cellKeys[finding.id()];
        const bool lacksDraft = remainder.options.kind == RunOptions::Kind::Trial && !finding.values.draft;
        cellKeys.removeIf([&](const CellKey& cellKey) {
            return lacksDraft || !machine.installFor(cellKey, remainder.options.programOf(finding));
        });
        return cellKeys;
    };
    QList<RerunRequest> requests;
    for (const QString& id : std::as_const(remainder.ids)) {
        requests << workspace.requests({id}, stillPossible).value_or(QList<RerunRequest>());
    }
    if (requests.isEmpty()) {
        return fail(u"None of the runs of job %1 can be made on %2 any more."_s.arg(cutOff.id, machine.name));
    }
    return planJobs(machine, requests, remainder.options);
}

} // namespace

Result<QList<JobPlan>> planResubmission(Workspace& workspace, const Machine& machine, const Job& cutOff, int jobs)
{
    Result<QList<JobPlan>> plans = cutOff.suite ? planRestOfSuite(machine, cutOff, *cutOff.suite, jobs)
                                                : planRestOfFindings(workspace, machine, cutOff, jobs);
    if (!plans) {
        return plans;
    }
    QMultiHash<QString, QString> idsByRole;
    for (const PlannedRun& undone : cutOff.runs) {
        idsByRole.insert(roleOf(undone.run), undone.run.id);
    }
    for (JobPlan& plan : *plans) {
        for (PlannedRun& planned : plan.job.runs) {
            planned.replaces = idsByRole.take(roleOf(planned.run));
        }
    }
    if (const qsizetype missing = idsByRole.size(); missing > 0) {
        plans->first().warnings << u"%1 can no longer be made, since the finding or the machine has changed."_s.arg(
            counted(missing, u"run"));
    }
    return plans;
}

} // namespace faultline
