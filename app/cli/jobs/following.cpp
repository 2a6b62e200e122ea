#include "app/cli/jobs/following.h"

#include <QEventLoop>

#include <csignal>

namespace faultline::cli {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t interrupted = 0;

QString endingOf(const Observation& observation)
{
    return observation.stage == Stage::RunOk && observation.lastStep != LastStep::Run
               ? u"%1 (%2, and not run)"_s.arg(observation.head(), observation.ending())
               : observation.head();
}

void report(const Job& job, qsizetype recorded, Rerun::Outcome outcome, const QString& findings)
{
    const QString runs = u"%1 of %2"_s.arg(recorded).arg(counted(job.runs.size(), u"run"));
    if (outcome == Rerun::Outcome::LeftRunning) {
        print(u"Job %1 on %2 is under way, with %3 recorded. “faultline jobs” collects it.\n"_s.arg(job.id, job.machine,
                                                                                                    runs));
    } else if (outcome == Rerun::Outcome::LeftUnsubmitted) {
        print(u"Job %1 on %2 waits for room in the queue. “faultline jobs” submits it.\n"_s.arg(job.id, job.machine));
    } else if (outcome == Rerun::Outcome::Cancelled) {
        warn(u"Cancelled on %1, with %2 recorded."_s.arg(job.machine, runs));
    } else {
        showProgress(u"Finished on %1: %2 recorded. %3\n"_s.arg(job.machine, counted(recorded, u"run"), findings));
    }
}

} // namespace

void mentionCutOff(const Job& job)
{
    warn(u"Job %1 on %2 left %3 undone (%4). “faultline jobs --resubmit %1” makes up for that."_s.arg(
        job.id, job.machine, counted(job.runs.size(), u"run"), job.cutOff));
}

void cancelOnInterrupt(QObject* context, const std::function<void()>& cancel)
{
    std::signal(SIGINT, [](int) {
        interrupted = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    auto* watch = new QTimer(context);
    watch->callOnTimeout(context, [cancel, announced = false] mutable {
        if (interrupted == 0) {
            return;
        }
        if (!std::exchange(announced, true)) {
            showProgress(u"\nCancelling. Press Ctrl+C again to stop waiting for the machine.\n"_s);
        }
        cancel();
    });
    watch->start(100ms);
}

Exit follow(const QString& workspace, OnInterrupt onInterrupt, const std::function<void(Jobs&)>& begin)
{
    WorkspaceThread workspaceThread;
    Jobs jobs(workspaceThread, Channel::Prompts::OnTerminal);
    QEventLoop loop;
    Exit exit = Exit::Done;
    QStringList failed;
    QObject::connect(&jobs, &Jobs::transcript, &loop, &showProgress);
    QObject::connect(&jobs, &Jobs::testsRecorded, &loop, [](const QString& lines) { print(lines); });
    QObject::connect(&jobs, &Jobs::notice, &loop, &warn);
    QObject::connect(&jobs, &Jobs::changed, &loop, [&, shown = QString()] mutable {
        const QString status = jobs.active().isEmpty() ? QString() : jobs.active().first()->status();
        if (std::exchange(shown, status) != status && status.contains(u", ")) {
            showProgress(status + u'\n');
        }
    });
    QObject::connect(&jobs, &Jobs::runRecorded, &loop, [](const Run& run) {
        print(u"%1  %2  %3\n"_s.arg(run.label(), run.cellKey.label(),
                                    run.isVoid() ? u"void: "_s + run.voidText : endingOf(run.observation)));
    });
    QObject::connect(
        &jobs, &Jobs::ended, &loop,
        [&](const Job& job, qsizetype recorded, const Result<Rerun::Outcome>& outcome, const JobTally& tally) {
            if (outcome) {
                report(job, recorded, *outcome, tally.text());
            } else {
                warn(outcome.error().message);
            }
            if (!outcome || *outcome == Rerun::Outcome::Cancelled) {
                failed << job.id;
                exit = Exit::Failed;
            }
            if (jobs.active().isEmpty()) {
                loop.quit();
            }
        });

    if (onInterrupt == OnInterrupt::Cancel) {
        cancelOnInterrupt(&jobs, [&] { jobs.cancelAll(); });
    }
    workspaceThread.open(workspace, Workspace::Missing::Fail, &loop, [&](const Result<>& opened) {
        exit = conclude(opened);
        if (opened) {
            begin(jobs);
        }
        if (jobs.active().isEmpty()) {
            loop.quit();
        }
    });
    loop.exec();
    if (!failed.isEmpty()) {
        const Result<QList<Job>> cutOff =
            Workspace::open(workspace, Workspace::Missing::Fail).and_then([](Workspace&& opened) {
                return opened.cutOffJobs();
            });
        for (const Job& job : cutOff.value_or(QList<Job>())) {
            if (failed.contains(job.id)) {
                mentionCutOff(job);
            }
        }
    }
    return exit;
}

} // namespace faultline::cli
