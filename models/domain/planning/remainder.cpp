#include "models/domain/planning/remainder.h"

namespace faultline {
namespace {

bool hasGate(const Job& job)
{
    return std::ranges::any_of(job.runs, [](const PlannedRun& planned) { return planned.run.env == u"b"; });
}

QString findingAndCellOf(const Run& run)
{
    return run.finding + u'\n' + run.cellKey.label();
}

} // namespace

QList<PlannedRun> unfinishedRunsOf(const Job& job, const QSet<QString>& finished)
{
    const bool isGate = hasGate(job);
    QSet<QString> unfinishedCells;
    QSet<QString> indivisibleCells;
    for (const PlannedRun& planned : job.runs) {
        if (!finished.contains(planned.run.id)) {
            unfinishedCells << findingAndCellOf(planned.run);
        }
        if (isGate || planned.check.speedLimit()) {
            indivisibleCells << findingAndCellOf(planned.run);
        }
    }
    const QSet<QString> redone = unfinishedCells & indivisibleCells;
    QList<PlannedRun> runs = job.runs;
    runs.removeIf([&](const PlannedRun& planned) {
        // A job does not keep the bundle that it tests, so that is tested again from its ticket.
        return planned.run.purpose == Purpose::BundleTest ||
               (finished.contains(planned.run.id) && !redone.contains(findingAndCellOf(planned.run)));
    });
    return runs;
}

Job asOneJob(const QList<Job>& jobs)
{
    Job whole = jobs.value(0);
    for (const Job& job : jobs.mid(1)) {
        whole.runs << job.runs;
        if (whole.suite && job.suite) {
            whole.suite->files << job.suite->files;
        }
    }
    return whole;
}

QString warningOfRepeats(const QList<JobPlan>& plans, const QList<Job>& open)
{
    QSet<QString> roles;
    for (const Job all = asOneJob(open); const PlannedRun& planned : all.runs) {
        roles << roleOf(planned.run);
    }
    qsizetype count = 0;
    for (const JobPlan& plan : plans) {
        count += std::ranges::count_if(plan.job.runs,
                                       [&](const PlannedRun& planned) { return roles.contains(roleOf(planned.run)); });
    }
    return count == 0 ? QString()
                      : u"This repeats %1 from jobs that are still under way, or not yet collected."_s.arg(
                            counted(count, u"run"));
}

Remainder remainderOf(const Job& cutOff)
{
    Remainder remainder;
    RunOptions& options = remainder.options;
    options.kind = hasGate(cutOff) ? RunOptions::Kind::Gate : RunOptions::Kind::Plain;
    QHash<QString, int> counts;
    for (const PlannedRun& planned : cutOff.runs) {
        const Run& run = planned.run;
        appendOnce(remainder.ids, run.finding);
        appendOnce(remainder.cellKeys[run.finding], run.cellKey);
        options.only << run;
        options.repeats = std::clamp(++counts[roleOf(run)] + 1, options.repeats, mostRepeats);
        if (run.purpose == Purpose::Trial) {
            options.kind = RunOptions::Kind::Trial;
        } else if (run.purpose == Purpose::Sweep) {
            options.kind = RunOptions::Kind::Sweep;
            appendOnce(options.settings, run.variant);
        }
    }
    return remainder;
}

QString roleOf(const Run& run)
{
    // A draft's id changes when it is edited, and it is the present draft that would be tried.
    const QString variant = run.purpose == Purpose::Control || run.purpose == Purpose::Sweep ? run.variant : QString();
    return QStringList{findingAndCellOf(run), keyOf(run.purpose), variant, run.env}.join(u'\n');
}

} // namespace faultline
