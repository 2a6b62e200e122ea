#include "app/cli/commands.h"
#include "app/cli/jobs/choosing.h"
#include "app/cli/jobs/following.h"
#include "app/cli/jobs/launching.h"
#include "app/cli/jobs/reducecommands.h"
#include "models/jobs/reducing.h"
#include "models/jobs/resubmission.h"
#include "models/remote/script/jobscript.h"
#include "models/workspace/machines.h"

namespace faultline::cli {
namespace {

using FollowMode = Rerun::FollowMode;

/// Returns nothing if the options ask for several kinds at once.
std::optional<RunOptions> runOptionsOf(const QCommandLineParser& options)
{
    RunOptions runOptions{.repeats = options.value(u"repeat"_s).toInt(), .jobs = jobsOf(options)};
    for (const auto& [name, kind] : {std::pair(u"gate"_s, RunOptions::Kind::Gate),
                                     {u"sweep"_s, RunOptions::Kind::Sweep},
                                     {u"draft"_s, RunOptions::Kind::Trial}}) {
        if (options.optionNames().contains(name) && std::exchange(runOptions.kind, kind) != RunOptions::Kind::Plain) {
            return std::nullopt;
        }
    }
    runOptions.settings = runOptions.kind == RunOptions::Kind::Sweep ? options.values(u"sweep"_s) : QStringList();
    runOptions.settings.removeDuplicates();
    return runOptions;
}

Result<QList<JobPlan>> plan(const Machine& machine, const RunOptions& runOptions, const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    if (!workspace) {
        return fail(workspace);
    }
    QStringList ids = call.arguments;
    ids.removeDuplicates();
    QList<RerunRequest> requests;
    for (const QString& id : std::as_const(ids)) {
        const Result<FindingPtr> finding = workspace->finding(id);
        const Result<QList<CellKey>> cellKeys = finding.and_then(
            [&](const FindingPtr& found) { return chooseCells(machine, *found, runOptions, call.options); });
        if (!cellKeys) {
            return fail(cellKeys);
        }
        requests << RerunRequest{*finding, *cellKeys};
    }
    return planJobs(machine, requests, runOptions);
}

Exit rerun(const Invocation& call)
{
    const std::optional<RunOptions> runOptions = runOptionsOf(call.options);
    if (!runOptions) {
        return badUsage(u"Choose one of --gate, --sweep and --draft."_s);
    }
    const Result<Machine> machine = chosenMachine(call);
    const Result<QList<JobPlan>> planned =
        machine.and_then([&](const Machine& found) { return plan(found, *runOptions, call); });
    return planned ? launch(launchesOf(*machine, *planned), call) : conclude(planned);
}

Result<QList<RerunRequest>> findingsWithGaps(const Invocation& call, const QList<Machine>& machines)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    return workspace.and_then([&](Workspace& opened) { return opened.list(call.arguments.join(u' ')); })
        .and_then([&](const QList<Summary>& summaries) {
            QStringList ids = call.options.values(u"id"_s);
            if (ids.isEmpty()) {
                for (const Summary& summary : summaries | std::views::filter(&Summary::published)) {
                    ids << summary.id;
                }
            }
            ids.removeDuplicates();
            return workspace->requests(ids, [&](const Finding& finding) { return gapsOf(finding, machines); });
        });
}

Exit fillGaps(const Invocation& call)
{
    if (call.options.isSet(u"id"_s) && !call.arguments.isEmpty()) {
        return badUsage(u"Give a query or --id, not both."_s);
    }
    const Result<QList<Machine>> machines =
        call.options.isSet(u"machine"_s) ? chosenMachine(call).transform([](const Machine& one) { return QList{one}; })
                                         : machines::load();
    const Result<QList<RerunRequest>> findings =
        machines.and_then([&](const QList<Machine>& all) { return findingsWithGaps(call, all); });
    if (!findings) {
        return conclude(findings);
    }
    if (findings->isEmpty()) {
        print(u"No machine can fill a gap.\n"_s);
        return Exit::Done;
    }
    QList<Launch> launches;
    const QList<QList<RerunRequest>> shares = shareOut(*findings, *machines);
    for (const auto& [machine, share] : std::views::zip(*machines, shares)) {
        if (share.isEmpty()) {
            continue;
        }
        const Result<QList<JobPlan>> planned =
            planJobs(machine, share, runOptionsOf(call.options).value_or(RunOptions()));
        if (!planned) {
            return conclude(planned);
        }
        launches << launchesOf(machine, *planned);
    }
    return launch(launches, call);
}

Exit exportTest(const Invocation& call)
{
    const Result<FindingPtr> finding =
        Workspace::open(call.workspace, Workspace::Missing::Fail).and_then([&](Workspace&& workspace) {
            return workspace.finding(call.arguments.first());
        });
    const Result<Machine> machine = finding.and_then([&](const FindingPtr&) { return chosenMachine(call); });
    return conclude(
        machine.and_then([&](const Machine& found) { return chooseCells(found, **finding, {}, call.options); })
            .and_then([&](QList<CellKey> cellKeys) -> Result<QString> {
                const Matrix& matrix = (*finding)->matrix;
                const auto failing = std::ranges::find_if(cellKeys, [&](const CellKey& cellKey) {
                    return matrix.find(cellKey) && matrix.find(cellKey)->showsBug();
                });
                return exportReduction(**finding, *machine, failing == cellKeys.end() ? cellKeys.first() : *failing,
                                       call.arguments.last());
            })
            .transform([](const QString& done) { print(done + u'\n'); }));
}

Exit resubmit(Workspace& workspace, const QList<Job>& cutOff, const Invocation& call)
{
    const QString id = call.options.value(u"resubmit"_s);
    const auto job = std::ranges::find(cutOff, id, &Job::id);
    if (job == cutOff.end()) {
        return conclude(Result<>(fail(u"%1 has no job “%2” that was cut off."_s.arg(call.workspace, id))));
    }
    const Result<Machine> machine =
        machines::load().and_then([&](const QList<Machine>& all) { return machines::named(all, job->machine); });
    const Result<QList<JobPlan>> planned = machine.and_then(
        [&](const Machine& found) { return planResubmission(workspace, found, *job, jobsOf(call.options)); });
    return planned ? launch(launchesOf(*machine, *planned), call) : conclude(planned);
}

Exit collectJobs(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<QList<Job>> open = workspace.and_then([](Workspace& opened) { return opened.openJobs(); });
    if (!open) {
        return conclude(open);
    }
    const QList<Job> cutOff = workspace->cutOffJobs().value_or(QList<Job>());
    if (call.options.isSet(u"resubmit"_s)) {
        return resubmit(*workspace, cutOff, call);
    }
    const QList<Job> reductions = workspace->openReductions().value_or(QList<Job>());
    if (const QString id = call.options.value(u"forget"_s); call.options.isSet(u"forget"_s)) {
        return conclude(std::ranges::contains(*open + cutOff + reductions, id, &Job::id)
                            ? workspace->closeJob(id)
                            : fail(u"%1 has no job “%2” to collect."_s.arg(call.workspace, id)));
    }
    std::ranges::for_each(cutOff, mentionCutOff);
    const Exit ofReductions = attendToReductions(reductions, call);
    if (open->isEmpty()) {
        print(reductions.isEmpty() ? u"No job is waiting.\n"_s : QString());
        return ofReductions;
    }

    const Result<QList<Machine>> all = machines::load();
    QList<std::pair<Machine, Job>> reachable;
    for (const Job& job : *open) {
        const Result<Machine> machine =
            all.and_then([&](const QList<Machine>& list) { return machines::named(list, job.machine); });
        if (machine) {
            reachable.emplace_back(*machine, job);
        } else {
            warn(u"Job %1: %2"_s.arg(job.id, machine.error().message));
        }
    }
    if (reachable.isEmpty()) {
        return Exit::Failed;
    }
    const Exit exit = follow(call.workspace, OnInterrupt::Leave, [&](Jobs& jobs) {
        for (const auto& [machine, job] : std::as_const(reachable)) {
            jobs.collect(machine, job, call.options.isSet(u"wait"_s) ? FollowMode::Wait : FollowMode::Leave);
        }
    });
    return reachable.size() == open->size() && ofReductions == Exit::Done ? exit : Exit::Failed;
}

} // namespace

QList<Command> rerunCommands()
{
    const QCommandLineOption machine = machineOption();
    const QList<QCommandLineOption> cells = cellOptions();
    const QList<QCommandLineOption> submitting = submittingOptions();
    const QList<QCommandLineOption> launching =
        QList<QCommandLineOption>{
            {u"gate"_s, u"Confirm: also run in another folder, on another node and once more, with the controls."_s},
            {u"repeat"_s, u"Run each cell N times."_s, u"N"_s, u"1"_s}} +
        submitting;
    return {
        {.name = u"rerun"_s,
         .synopsis = u"ID... --machine NAME"_s,
         .purpose = u"Run findings on a machine, and wait for the results."_s,
         .options =
             QList{machine} + cells + launching +
             QList<QCommandLineOption>{
                 {u"sweep"_s, u"Try these flags or NAME=value words, beside the matrix. May be repeated."_s, u"S"_s},
                 {u"draft"_s, u"Try the finding's draft."_s}},
         .requiredOptions = {u"machine"_s},
         .fewestArguments = 1,
         .mostArguments = anyNumber,
         .run = rerun},
        {.name = u"gaps"_s,
         .synopsis = u"[QUERY]"_s,
         .purpose = u"Run every unknown cell that a machine can run, in the findings that match QUERY."_s,
         .options =
             QList<QCommandLineOption>{{u"id"_s, u"This finding, in place of a query. May be repeated."_s, u"ID"_s},
                                       machine} +
             launching,
         .mostArguments = anyNumber,
         .run = fillGaps},
        {.name = u"cvise"_s,
         .synopsis = u"ID FOLDER --machine NAME"_s,
         .purpose = u"Write a C-Vise interestingness script for a failing cell, with the program."_s,
         .options = QList{machine} + cells,
         .requiredOptions = {u"machine"_s},
         .fewestArguments = 2,
         .mostArguments = 2,
         .run = exportTest},
        {.name = u"jobs"_s,
         .purpose = u"Reconnect, and collect the runs of jobs that were left."_s,
         .options =
             QList<QCommandLineOption>{
                 {u"wait"_s, u"Wait until every job has ended."_s},
                 {u"forget"_s, u"Give up on a job that cannot be collected, or was cut off."_s, u"JOB"_s},
                 {u"resubmit"_s, u"Run what a time limit or the like has cut off from this job."_s, u"JOB"_s}} +
             submitting,
         .run = collectJobs},
    };
}

} // namespace faultline::cli
