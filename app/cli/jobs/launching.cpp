#include "app/cli/jobs/launching.h"

#include "app/cli/jobs/following.h"
#include "models/remote/script/jobscript.h"
#include "models/workspace/trustedcommands.h"

namespace faultline::cli {
namespace {

using FollowMode = Rerun::FollowMode;

Result<> printStatuses(const QString& path, const QSet<QString>& ids)
{
    Result<Workspace> workspace = Workspace::open(path, Workspace::Missing::Fail);
    return workspace.and_then([](Workspace& opened) { return opened.list(); })
        .transform([&](const QList<Summary>& summaries) {
            for (const Summary& summary : summaries) {
                if (ids.contains(summary.id)) {
                    print(u"%1: %2\n"_s.arg(summary.id, summary.status.label()));
                }
            }
        });
}

/// A suite's script is too long to read, so this shows how the first test in each language is built in each cell.
QString sampleOfCommands(const Job& job)
{
    QSet<QString> shown;
    QString text;
    for (const PlannedRun& planned : job.runs) {
        const Run& run = planned.run;
        const QString kind = run.cellKey.label() + run.finding.section(u'.', -1).section(u' ', 0, 0);
        if (!shown.contains(kind)) {
            shown << kind;
            text += u"# %1 on %2\n%3\n\n"_s.arg(run.finding, run.cellKey.label(), run.commands);
        }
    }
    const qsizetype others = job.runs.size() - shown.size();
    return others == 0 ? text : text + u"# And %1 like these.\n"_s.arg(counted(others, u"more run"));
}

} // namespace

QList<QCommandLineOption> submittingOptions()
{
    return {{u"jobs"_s, u"Spread the runs over N batch jobs, or with \"fit\", over as few as fit the time limit."_s,
             u"N"_s, u"1"_s},
            {u"yes"_s, u"Do not show the script and ask."_s},
            {u"detach"_s, u"Start the job and return."_s}};
}

int jobsOf(const QCommandLineParser& options)
{
    const QString text = options.value(u"jobs"_s);
    if (text == u"fit") {
        return 0;
    }
    return text.toInt() > 0 ? text.toInt() : -1;
}

QList<Launch> launchesOf(const Machine& machine, const QList<JobPlan>& plans)
{
    QList<Launch> launches;
    for (const JobPlan& plan : plans) {
        launches.emplace_back(machine, plan);
    }
    return launches;
}

Exit launch(const QList<Launch>& launches, const Invocation& call)
{
    const bool asks = !call.options.isSet(u"yes"_s);
    QStringList labels;
    QSet<QString> ids;
    QString ownCommands; // They are printed last, so that they stand next to the question.
    for (const auto& [machine, plan] : launches) {
        std::ranges::for_each(plan.warnings, warn);
        if (asks) {
            print(plan.job.suite ? sampleOfCommands(plan.job) : plan.script);
            for (const auto& [commands, finding] : plan.ownCommands.asKeyValueRange()) {
                ownCommands += u"\n%1 has commands of its own.\n%2\n"_s.arg(finding, commands);
            }
        } else if (const Result<> known = trustedcommands::check(plan); !known) {
            return conclude(known);
        }
        appendOnce(labels, machine.label());
        for (const PlannedRun& planned : plan.job.runs) {
            ids << (plan.job.suite ? QString() : planned.run.finding);
        }
    }
    print(ownCommands);
    QList<JobPlan> plans;
    std::ranges::transform(launches, std::back_inserter(plans), &Launch::second);
    showProgress(outlookOf(plans) + u'\n');
    if (asks && !confirm(u"Run this on %1?"_s.arg(labels.join(u", "_s)))) {
        return conclude(Result<>(fail(u"Nothing was run. Answer y, or pass --yes."_s)));
    }
    const FollowMode followMode = call.options.isSet(u"detach"_s) ? FollowMode::Leave : FollowMode::Wait;
    const Exit exit = follow(call.workspace, OnInterrupt::Cancel, [&](Jobs& jobs) {
        for (const auto& [machine, plan] : launches) {
            jobs.launch(machine, plan, followMode);
        }
    });
    return exit == Exit::Done && followMode == FollowMode::Wait ? conclude(printStatuses(call.workspace, ids)) : exit;
}

} // namespace faultline::cli
