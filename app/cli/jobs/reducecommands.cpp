#include "app/cli/jobs/reducecommands.h"

#include "app/cli/jobs/choosing.h"
#include "app/cli/jobs/following.h"
#include "models/jobs/reduce/reduction.h"
#include "models/jobs/reducing.h"
#include "models/workspace/machines.h"
#include "models/workspace/trustedcommands.h"

#include <QDir>
#include <QEventLoop>

namespace faultline::cli {
namespace {

void printReport(const Reduction::Report& report)
{
    const reduction::Outcome& outcome = report.outcome;
    for (const Factor& factor : outcome.studied ? outcome.studied->dependence.factors : QList<Factor>()) {
        const QString place =
            factor.line > 0 ? u" (%1:%2)"_s.arg(factor.file, QString::number(factor.line)) : QString();
        print(u"%1%2: %3%4\n"_s.arg(factor.change(), place, labelOf(factor.effect),
                                    factor.isWorkaround ? u", and this is a workaround"_s : QString()));
    }
    print(report.summary + u'\n');
    if (!outcome.guards.isEmpty()) {
        print(u"Guards:\n  %1\n"_s.arg(outcome.guards.join(u"\n  "_s)));
    }
    std::ranges::for_each(outcome.warnings, warn);
}

Result<Reduction::Report> carryOut(const Invocation& call, const Machine& machine, const FindingPtr& finding,
                                   const Job& job)
{
    WorkspaceThread workspaceThread;
    Jobs jobs(workspaceThread, Channel::Prompts::OnTerminal);
    Reduction reduction(workspaceThread, jobs.queueFor(machine), finding, job);
    QEventLoop loop;
    Error notOpened;
    QObject::connect(&reduction, &Reduction::notice, &loop, &warn);
    QObject::connect(&reduction, &Reduction::changed, &loop,
                     [&] { showPassing(reduction.figures() + u": "_s + reduction.step()); });
    QObject::connect(&reduction, &Reduction::done, &loop, &QEventLoop::quit);
    cancelOnInterrupt(&reduction, [&] { reduction.isStopping() ? void() : reduction.stop(); });
    workspaceThread.open(call.workspace, Workspace::Missing::Fail, &loop, [&](const Result<>& opened) {
        if (opened) {
            reduction.start();
        } else {
            notOpened = opened.error();
            loop.quit();
        }
    });
    loop.exec();
    showPassing({});
    return reduction.result().value_or(std::unexpected(notOpened)).transform([](const Reduction::Report& result) {
        printReport(result);
        return result;
    });
}

/// Shows the first round and asks, or with --yes makes sure that the program's own commands have been seen before.
Result<> approve(const Machine& machine, const JobPlan& plan, bool asks)
{
    if (!asks) {
        return trustedcommands::check(plan);
    }
    for (const PlannedRun& planned : plan.job.runs) {
        print(u"# %1\n%2\n\n"_s.arg(planned.run.cellKey.label(), planned.run.commands));
    }
    if (!confirm(u"Run this, and many changed copies of it, on %1?"_s.arg(machine.label()))) {
        return fail(u"Nothing was run. Answer y, or pass --yes."_s);
    }
    return trustedcommands::remember(plan.ownCommands.keys());
}

Result<Job> jobFor(Workspace& workspace, const Machine& machine, const Finding& finding,
                   const ReductionOptions& options, const Invocation& call)
{
    if (Reduction::isUnderWay(call.workspace, finding.id())) {
        return fail(u"Another Faultline is already reducing %1."_s.arg(finding.id()));
    }
    const RunOptions ofSubject{finding.values.draft ? RunOptions::Kind::Trial : RunOptions::Kind::Plain};
    return chooseCells(machine, finding, ofSubject, call.options)
        .and_then([&](const QList<CellKey>& cellKeys) { return reduction::planReduction(finding, cellKeys, options); })
        .transform([&](const OpenReduction& planned) {
            std::optional<Job> stored =
                resumableAmong(workspace.openReductions().value_or(QList<Job>()), finding, machine.name);
            if (!stored || !stored->reduction || stored->reduction->options.shrinks != options.shrinks ||
                !planned.cellKeys.contains(stored->reduction->cellKeys.value(0))) {
                return Job{.reduction = planned};
            }
            print(u"Resuming where job %1 left off.\n"_s.arg(stored->id));
            stored->reduction->options = options;
            return *stored;
        });
}

Exit reduceOrStudy(const Invocation& call, const ReductionOptions& options, const QString& folder)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<FindingPtr> finding =
        workspace.and_then([&](Workspace& opened) { return opened.finding(call.arguments.first()); });
    const Result<Machine> machine = finding.and_then([&](const FindingPtr&) { return chosenMachine(call); });
    const Result<Job> job =
        machine.and_then([&](const Machine& found) { return jobFor(*workspace, found, **finding, options, call); });
    const Result<Reduction::Report> report =
        job.and_then([&](const Job& planned) {
               return previewOf(*machine, **finding, planned.reduction.value_or(OpenReduction()));
           })
            .and_then([&](const JobPlan& plan) { return approve(*machine, plan, !call.options.isSet(u"yes"_s)); })
            .and_then([&] { return carryOut(call, *machine, *finding, *job); });
    if (!report) {
        return conclude(report);
    }
    if (const std::optional<reduction::Reduced>& reduced = report->outcome.reduced; reduced && !folder.isEmpty()) {
        if (const Result<> written = writeNewFiles(reduced->draft.program.files, folder); !written) {
            return conclude(written);
        }
    }
    return report->hasSucceeded ? Exit::Done : Exit::Failed;
}

Exit reduce(const Invocation& call)
{
    const QCommandLineParser& options = call.options;
    const int minutes = options.value(u"minutes"_s).toInt();
    if (minutes < 1) {
        return badUsage(u"--minutes takes a whole number, 1 or more."_s);
    }
    // The result's names are not known yet, and the user should not learn of a clash only after the reduction.
    const QFileInfo folder(options.value(u"out"_s));
    if (folder.exists() && !(folder.isDir() && QDir(folder.filePath()).isEmpty())) {
        return conclude(Result<>(fail(u"%1 exists, and is not an empty folder."_s.arg(folder.filePath()))));
    }
    return reduceOrStudy(call,
                         {.findsControls = options.isSet(u"controls"_s),
                          .hidesNames = options.isSet(u"hide-names"_s),
                          .keeps = options.isSet(u"keep"_s),
                          .minutes = minutes},
                         options.value(u"out"_s));
}

Exit findControls(const Invocation& call)
{
    return reduceOrStudy(call, {.shrinks = false, .findsControls = true}, {});
}

Result<Reduction::Report> resume(const Job& job, const OpenReduction& state, const Invocation& call)
{
    const Result<Machine> machine =
        machines::load().and_then([&](const QList<Machine>& all) { return machines::named(all, job.machine); });
    const Result<FindingPtr> finding =
        machine.and_then([&](const Machine&) { return Workspace::open(call.workspace, Workspace::Missing::Fail); })
            .and_then([&](Workspace&& workspace) { return workspace.finding(state.finding); });
    return finding.and_then([&](const FindingPtr& found) { return previewOf(*machine, *found, state); })
        .and_then(trustedcommands::check)
        .and_then([&] { return carryOut(call, *machine, *finding, job); });
}

} // namespace

Exit attendToReductions(const QList<Job>& reductions, const Invocation& call)
{
    Exit exit = Exit::Done;
    for (const Job& job : reductions) {
        const OpenReduction state = job.reduction.value_or(OpenReduction());
        if (Reduction::isUnderWay(call.workspace, state.finding)) {
            print(u"Job %1 on %2 is reducing %3 for another Faultline.\n"_s.arg(job.id, job.machine, state.finding));
        } else if (!call.options.isSet(u"wait"_s)) {
            print(u"Job %1 on %2 is an unfinished reduction of %3. “faultline jobs --wait” resumes it.\n"_s.arg(
                job.id, job.machine, state.finding));
        } else if (const Result<Reduction::Report> report = resume(job, state, call);
                   conclude(report) != Exit::Done || !report->hasSucceeded) {
            exit = Exit::Failed;
        }
    }
    return exit;
}

QList<Command> reduceCommands()
{
    const QList<QCommandLineOption> shared =
        QList{machineOption()} + cellOptions() +
        QList<QCommandLineOption>{{u"yes"_s, u"Do not show the commands and ask."_s}};
    return {
        {.name = u"reduce"_s,
         .synopsis = u"ID --machine NAME"_s,
         .purpose = u"Shrink a failing program into the finding's draft, or resume doing so."_s,
         .options =
             shared + QList<QCommandLineOption>{{u"minutes"_s, u"Stop searching after N minutes on the machine."_s,
                                                 u"N"_s, QString::number(usualReductionMinutes)},
                                                {u"keep"_s, u"Make a confirmed result the finding's program."_s},
                                                {u"out"_s, u"Also write the reduced files into FOLDER."_s, u"FOLDER"_s},
                                                {u"hide-names"_s, u"Replace names and strings, and drop comments."_s},
                                                {u"controls"_s,
                                                 u"Then find what the bug depends on, in the same allocation."_s}},
         .requiredOptions = {u"machine"_s},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = reduce},
        {.name = u"controls"_s,
         .synopsis = u"ID --machine NAME"_s,
         .purpose = u"Try one change at a time, and keep those that pass as controls."_s,
         .options = shared,
         .requiredOptions = {u"machine"_s},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = findControls},
    };
}

} // namespace faultline::cli
