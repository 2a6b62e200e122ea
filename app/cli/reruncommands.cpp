#include "app/cli/commands.h"

#include "models/remote/jobscript.h"
#include "models/workspace/jobs.h"
#include "models/workspace/machines.h"

#include <QEventLoop>

#include <csignal>

namespace faultline::cli {
namespace {

using namespace std::chrono_literals;
using Patience = Rerun::Patience;

volatile std::sig_atomic_t interrupted = 0;

enum class OnInterrupt { Cancel, Leave };

void report(const Job& job, qsizetype recorded, Rerun::Outcome outcome)
{
    const QString runs = u"%1 of %2"_s.arg(recorded).arg(counted(job.runs.size(), u"run"));
    if (outcome == Rerun::Outcome::LeftRunning) {
        print(u"Job %1 on %2 is under way, with %3 recorded. “faultline jobs” collects it.\n"_s.arg(job.id, job.machine,
                                                                                                    runs));
    } else if (outcome == Rerun::Outcome::Cancelled) {
        warn(u"Cancelled on %1, with %2 recorded."_s.arg(job.machine, runs));
    }
}

/// Runs an event loop until every job that `begin` launches or collects has ended or been left.
Exit follow(const QString& workspace, OnInterrupt onInterrupt, const std::function<void(Jobs&)>& begin)
{
    Session session;
    Jobs jobs(session, Channel::Prompts::OnTerminal);
    QEventLoop loop;
    Exit exit = Exit::Done;
    QObject::connect(&jobs, &Jobs::transcript, &loop, &showProgress);
    QObject::connect(&jobs, &Jobs::runRecorded, &loop, [](const Run& run) {
        print(u"%1  %2  %3\n"_s.arg(run.finding, run.place.label(),
                                    run.voidCause.isEmpty() ? run.observation.head() : u"void: "_s + run.voidCause));
    });
    QObject::connect(&jobs, &Jobs::ended, &loop,
                     [&](const Job& job, qsizetype recorded, const Result<Rerun::Outcome>& outcome) {
                         outcome ? report(job, recorded, *outcome) : warn(outcome.error().message);
                         exit = !outcome || *outcome == Rerun::Outcome::Cancelled ? Exit::Failed : exit;
                         if (jobs.active().isEmpty()) {
                             loop.quit();
                         }
                     });

    QTimer watch;
    if (onInterrupt == OnInterrupt::Cancel) {
        // The first Ctrl+C cancels the job, and a second ends this process.
        std::signal(SIGINT, [](int) {
            interrupted = 1;
            std::signal(SIGINT, SIG_DFL);
        });
        watch.callOnTimeout(&jobs, [&] {
            if (interrupted != 0) {
                jobs.cancelAll();
            }
        });
        watch.start(100ms);
    }
    session.open(workspace, Workspace::Missing::Fail, &loop, [&](const Result<>& opened) {
        exit = conclude(opened);
        opened ? begin(jobs) : loop.quit();
    });
    loop.exec();
    return exit;
}

/// The places that --toolchain and --target leave. A name that the machine lacks is an error, and not an empty choice.
Result<QList<Place>> choosePlaces(const Machine& machine, const Finding& finding, const QCommandLineParser& options)
{
    const QList<Place> possible = machine.placesFor(finding.facts.files, finding.facts.model);
    if (possible.isEmpty()) {
        return std::unexpected(cannotBuild(machine, finding));
    }
    const QStringList toolchains = options.values(u"toolchain"_s);
    const QStringList targets = options.values(u"target"_s);
    QList<Place> chosen;
    QStringList offered;
    QStringList unused = toolchains + targets;
    for (const Place& place : possible) {
        offered << place.label();
        const QStringList names{place.toolchain.label(), place.toolchain.family, place.target};
        if ((toolchains.isEmpty() || toolchains.contains(names[0]) || toolchains.contains(names[1])) &&
            (targets.isEmpty() || targets.contains(place.target))) {
            appendOnce(chosen, place);
            unused.removeIf([&](const QString& name) { return names.contains(name); });
        }
    }
    if (!unused.isEmpty()) {
        return fail(u"%1 cannot run %2 with “%3”. It offers: %4."_s.arg(machine.name, finding.id(),
                                                                        unused.join(u"”, “"_s), offered.join(u"; "_s)));
    }
    return chosen;
}

Result<JobPlan> plan(const Machine& machine, const Invocation& call)
{
    Result<Workspace> workspace = schedulerFor(machine).and_then(
        [&](const auto&) { return Workspace::open(call.workspace, Workspace::Missing::Fail); });
    if (!workspace) {
        return fail(workspace);
    }
    QStringList ids = call.arguments;
    ids.removeDuplicates();
    QList<RerunRequest> requests;
    for (const QString& id : std::as_const(ids)) {
        const Result<FindingPtr> finding = workspace->finding(id);
        const Result<QList<Place>> places =
            finding.and_then([&](const FindingPtr& found) { return choosePlaces(machine, *found, call.options); });
        if (!places) {
            return fail(places);
        }
        requests << RerunRequest{*finding, *places};
    }
    return planJob(machine, requests, call.options.isSet(u"gate"_s) ? Environments::Gate : Environments::Baseline);
}

Result<> printStatuses(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    return workspace.and_then([](Workspace& opened) { return opened.list(); })
        .transform([&](const QList<Summary>& summaries) {
            for (const Summary& summary : summaries) {
                if (call.arguments.contains(summary.id)) {
                    print(u"%1: %2\n"_s.arg(summary.id, summary.status.label()));
                }
            }
        });
}

Exit rerun(const Invocation& call)
{
    const Result<Machine> machine = machines::load().and_then(
        [&](const QList<Machine>& all) { return machines::named(all, call.options.value(u"machine"_s)); });
    const Result<JobPlan> planned = machine.and_then([&](const Machine& found) { return plan(found, call); });
    if (!planned) {
        return conclude(planned);
    }
    for (const QString& warning : planned->warnings) {
        warn(warning);
    }
    if (call.options.isSet(u"gate"_s)) {
        warn(
            u"%1 has no other node to offer, so the gate runs environments a, b and d, and cannot fully confirm."_s.arg(
                machine->name));
    }
    if (!call.options.isSet(u"yes"_s)) {
        print(planned->script);
        if (!confirm(u"Run this on %1?"_s.arg(machine->label()))) {
            return conclude(Result<>(fail(u"Nothing was run. Answer y, or pass --yes."_s)));
        }
    }
    const Patience patience = call.options.isSet(u"detach"_s) ? Patience::Leave : Patience::Wait;
    const Exit exit =
        follow(call.workspace, OnInterrupt::Cancel, [&](Jobs& jobs) { jobs.launch(*machine, *planned, patience); });
    return exit == Exit::Done && patience == Patience::Wait ? conclude(printStatuses(call)) : exit;
}

Exit collectJobs(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<QList<Job>> open = workspace.and_then([](Workspace& opened) { return opened.openJobs(); });
    if (!open) {
        return conclude(open);
    }
    if (const QString id = call.options.value(u"forget"_s); call.options.isSet(u"forget"_s)) {
        return conclude(std::ranges::contains(*open, id, &Job::id)
                            ? workspace->closeJob(id)
                            : fail(u"%1 has no job “%2” to collect."_s.arg(call.workspace, id)));
    }
    if (open->isEmpty()) {
        print(u"No job is waiting.\n"_s);
        return Exit::Done;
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
            jobs.collect(machine, job, call.options.isSet(u"wait"_s) ? Patience::Wait : Patience::Leave);
        }
    });
    return reachable.size() == open->size() ? exit : Exit::Failed;
}

} // namespace

QList<Command> rerunCommands()
{
    return {
        {.name = u"rerun"_s,
         .synopsis = u"ID... --machine NAME"_s,
         .purpose = u"Run findings on a machine, and wait for the results."_s,
         .options = {{u"machine"_s, u"A machine in the machines file."_s, u"NAME"_s},
                     {u"toolchain"_s, u"Only this toolchain (\"GCC 12.2.0\") or family. May be repeated."_s, u"T"_s},
                     {u"target"_s, u"Only this target. May be repeated."_s, u"T"_s},
                     {u"gate"_s, u"Also repeat each run, and build it in another folder."_s},
                     {u"yes"_s, u"Do not show the script and ask."_s},
                     {u"detach"_s, u"Start the job and return."_s}},
         .requiredOptions = {u"machine"_s},
         .fewestArguments = 1,
         .mostArguments = anyNumber,
         .run = rerun},
        {.name = u"jobs"_s,
         .purpose = u"Reconnect, and collect the runs of jobs that were left."_s,
         .options = {{u"wait"_s, u"Wait until every job has ended."_s},
                     {u"forget"_s, u"Give up on a job that cannot be collected."_s, u"JOB"_s}},
         .run = collectJobs},
    };
}

} // namespace faultline::cli
