#include "models/jobs/rerun.h"

#include "models/domain/planning/remainder.h"
#include "models/remote/script/gateenvironment.h"

namespace faultline {

Rerun::Rerun(WorkspaceThread* workspaceThread, Queue& queue, Job job, QObject* parent)
    : QObject(parent),
      m_workspaceThread(workspaceThread),
      m_queue(queue),
      m_job(std::move(job)),
      m_log(m_job),
      m_remote(queue, {m_job.id, m_job.folder}, *this)
{
    if (m_job.suite && workspaceThread) {
        m_tests.emplace(m_job, m_remote, *workspaceThread);
    }
    connect(&m_remote, &RemoteJob::changed, this, &Rerun::progressed);
    connect(&m_remote, &RemoteJob::notice, this, &Rerun::notice);
    connect(&m_remote, &RemoteJob::ended, this, &Rerun::handleEnding);
}

void Rerun::launch(const JobPlan& plan, FollowMode followMode)
{
    // Logging in comes first, so that an unreachable host leaves the workspace as it was.
    m_remote.logIn([this, plan, followMode] {
        m_started = true;
        write([job = m_job](Workspace& workspace) { return workspace.addJob(job); },
              [this, plan, followMode] { m_remote.submit(plan.script, plan.files, followMode); });
        emit progressed();
    });
}

void Rerun::collect(FollowMode followMode)
{
    m_started = true;
    m_remote.follow(followMode);
}

void Rerun::cancel()
{
    m_remote.cancel();
}

QString Rerun::status() const
{
    if (!m_started || !m_queue.connection().isConnected()) {
        return u"Connecting to %1…"_s.arg(m_job.machine);
    }
    const QString waiting = m_remote.status();
    return m_job.machine + u": "_s + recordedText() + (waiting.isEmpty() ? QString() : u", "_s + waiting);
}

QString Rerun::recordedText() const
{
    return u"%1 of %2"_s.arg(QString::number(m_recorded), counted(m_job.runs.size(), u"run"));
}

void Rerun::readLog(const QByteArray& piece, Resume resume)
{
    // A job that the scheduler refuses has no id, and then its runs must stay on offer.
    if (!m_remote.schedulerId(0).isEmpty() && !m_job.runs.value(0).replaces.isEmpty() &&
        !std::exchange(m_hasReplaced, true)) {
        write([job = m_job](Workspace& workspace) { return workspace.dropCutOffRuns(job); }, [] {});
    }
    store(m_log.feed(piece), [this, resume = std::move(resume)] { resume(logProgress()); });
}

LogProgress Rerun::logProgress() const
{
    LogProgress progress{.firstNode = m_log.firstNode()};
    if (m_log.isFinished()) {
        progress.state = LogProgress::State::Finished;
    } else if (m_log.isPaused()) {
        progress.state = LogProgress::State::NeedsOtherNode;
    }
    if (m_recorded > 0) {
        // Even after its last run, the job has yet to say that it has finished.
        progress.expectedRest =
            std::chrono::milliseconds(1 + (m_sinceFirstRun.elapsed() * (m_job.runs.size() - m_recorded) / m_recorded));
    }
    return progress;
}

void Rerun::store(JobLog::Update update, Next next)
{
    // What thousands of tests print is kept with their results, and would only flood the transcript.
    const bool showsOutput = !m_job.suite || !m_job.suite->source.command.isEmpty();
    if (showsOutput && !update.transcript.isEmpty()) {
        emit transcript(update.transcript);
    }
    if (update.runs.isEmpty()) {
        next();
        return;
    }
    if (m_tests) {
        storeTests(update, std::move(next));
        return;
    }
    for (Run& run : update.runs) {
        const qsizetype submission = plannedFor(run).run.env == keyOf(GateEnvironment::OtherNode) ? 1 : 0;
        run.environment.queuedAs = m_queue.scheduler().isBatch() ? m_remote.schedulerId(submission) : QString();
    }
    write([runs = update.runs](Workspace& workspace) { return workspace.addRuns(runs); },
          [this, runs = update.runs, next = std::move(next)] {
              announce(runs);
              next();
          });
}

void Rerun::storeTests(const JobLog::Update& update, Next next)
{
    QList<Run> ended = update.runs;
    ended.removeIf(
        [](const Run& run) { return isCutShort(run.voidCause) && run.observation.stage == Stage::HarnessError; });
    const auto handleFindings = [this, runs = ended, next = std::move(next)](const Result<QList<TestFindings>>& found) {
        if (!found) {
            finish(fail(found.error().message + u" The job is not lost: collect it later."_s));
            return;
        }
        write([launch = m_job.suite.value_or(SuiteLaunch()), machine = m_job.machine,
               found](Workspace& workspace) { return workspace.addTestResults(launch, machine, *found); },
              [this, runs, found, next] {
                  announceTests(*found);
                  announce(runs);
                  next();
              });
    };
    if (m_tests) {
        m_tests->collect(update, handleFindings);
    }
}

void Rerun::announceTests(const QList<TestFindings>& runs)
{
    QString lines;
    for (const TestFindings& found : runs) {
        QMap<QString, TestOutcome> outcomes;
        for (const TestAttempt& attempt : found.attempts) {
            outcomes[attempt.test] = attempt.outcome;
        }
        for (const auto& [test, outcome] : outcomes.asKeyValueRange()) {
            m_tally.addTest(outcome);
            lines += u"%1  %2  %3\n"_s.arg(test, found.cellKey.label(), labelOf(outcome));
        }
        if (!found.lack.isEmpty()) {
            m_lacks << found.lack;
        }
        for (const QString& warning : found.warnings) {
            emit notice(warning);
        }
    }
    emit testsRecorded(lines);
}

const PlannedRun& Rerun::plannedFor(const Run& run) const
{
    return *std::ranges::find(m_job.runs, run.id, [](const PlannedRun& one) -> const QString& { return one.run.id; });
}

void Rerun::announce(const QList<Run>& runs)
{
    const qsizetype before = std::exchange(m_recorded, m_recorded + runs.size());
    if (before == 0) {
        m_sinceFirstRun.start();
    }
    // Faultline's log is short, so a job gets one line for each fifth of its runs.
    const auto fifths = [this](qsizetype count) { return count * 5 / m_job.runs.size(); };
    if (m_workspaceThread && fifths(m_recorded) > fifths(before)) {
        m_remote.record(u"stored "_s + recordedText());
    }
    for (const Run& run : runs) {
        m_recordedIds << run.id;
        if (!isCutShort(run.voidCause) && !m_wasStopped) {
            m_finishedIds << run.id;
        }
        if (!m_tests) {
            m_tally.add(run, plannedFor(run).check);
            emit runRecorded(run);
        } else if (run.isVoid() && !isCutShort(run.voidCause)) {
            m_tally.noteVoidTest(run.voidText);
        }
    }
    emit progressed();
}

void Rerun::handleEnding(const JobEnding& ending)
{
    using enum JobEnding::Kind;
    switch (ending.kind) {
    case Finished: handleFinishedLog(); break;
    case NoOtherNode: finishWithoutOtherNode(ending.text); break;
    case Cancelled:
        store(m_log.interrupt({VoidCause::Stopped, u"cancelled"_s}), [this] {
            // A suite takes long, so what is left of it stays on offer.
            m_tests ? closeWithRemainder(u"it was cancelled"_s, Outcome::Cancelled) : close(Outcome::Cancelled);
        });
        break;
    case Stopped: handleStop(ending); break;
    case Refused: close(fail(ending.text)); break;
    case LeftRunning: finish(ending.text.isEmpty() ? Outcome::LeftRunning : Outcome::LeftUnsubmitted); break;
    case FolderMissing: handleMissingFolder(ending.text); break;
    case OutOfReach:
        finish(fail(m_started && m_workspaceThread ? ending.text + u" The job is not lost: collect it later."_s
                                                   : ending.text));
        break;
    case Untraceable: finish(fail(ending.text)); break;
    }
}

void Rerun::handleFinishedLog()
{
    if (m_log.lost() > 0) {
        close(fail(u"The job on %1 lost %2 of %3: its log in %4 could not be written whole. Is the disk full, or "
                   "the quota used up?"_s.arg(machineLabel(), QString::number(m_log.lost()),
                                              counted(m_job.runs.size(), u"run"), m_job.folder)));
    } else if (!m_lacks.isEmpty()) {
        close(fail(m_lacks.join(u'\n')));
    } else if (m_log.gotSameNode()) {
        finishWithoutOtherNode({});
    } else {
        close(Outcome::Finished);
    }
}

void Rerun::handleStop(const JobEnding& ending)
{
    static const QRegularExpression outOfMemory(uR"(memory|\boom\b)"_s, anyCase);
    const QString cause = ending.text.isEmpty() ? u"the job was killed"_s : ending.text;
    const Fault fault{cause.contains(outOfMemory) ? VoidCause::Memory : VoidCause::Stopped, cause};
    m_wasStopped = true;
    store(m_log.interrupt(fault), [this, ending, cause] {
        const QString lastWords = ending.lastWords.isEmpty() ? m_log.lastStrayLine() : ending.lastWords;
        const Error stopped{u"The job on %1 stopped after %2 of %3: %4. %5"_s
                                .arg(machineLabel(), QString::number(m_finishedIds.size()),
                                     counted(m_job.runs.size(), u"run"), cause, lastWords)
                                .trimmed()};
        closeWithRemainder(cause, std::unexpected(stopped));
    });
}

/// Keeps the runs that the job has not finished, if there are any, so that they can be resubmitted.
void Rerun::closeWithRemainder(const QString& cause, const Result<Outcome>& outcome)
{
    Job remainder = m_job;
    remainder.runs = unfinishedRunsOf(m_job, m_finishedIds);
    remainder.cutOff = cause;
    if (remainder.runs.isEmpty()) {
        close(outcome);
        return;
    }
    write([remainder](Workspace& workspace) { return workspace.updateJob(remainder); },
          [this, outcome] { m_remote.cleanUp([this, outcome] { finish(outcome); }); });
}

void Rerun::handleMissingFolder(const QString& message)
{
    const Error missing{u"%1 If it is gone for good, forget job %2."_s.arg(message, m_job.id)};
    if (!m_workspaceThread) {
        finish(std::unexpected(missing));
        return;
    }
    // Another process may have collected the job. If none has, it stays open, since a file system can come back.
    m_workspaceThread->read([](Workspace& workspace) { return workspace.openJobs(); }, this,
                            [this, missing](const Result<QList<Job>>& open) {
                                const bool collected = open && !std::ranges::contains(*open, m_job.id, &Job::id);
                                finish(collected ? Result<Outcome>(Outcome::Finished) : std::unexpected(missing));
                            });
}

void Rerun::finishWithoutOtherNode(const QString& cause)
{
    emit notice(u"%1 gave no other node than %2, so the confirmation lacks its run on a second node. %3"_s
                    .arg(m_job.machine, m_log.firstNode(), capitalised(cause))
                    .trimmed());
    close(Outcome::Finished);
}

/// Calls `next` once the task has been committed. If it fails, the job stays as it is, to be collected later.
void Rerun::write(std::function<Result<>(Workspace&)> task, Next next)
{
    if (!m_workspaceThread || !m_started) {
        next();
        return;
    }
    m_workspaceThread->write(std::move(task), this, [this, next = std::move(next)](const Result<>& written) {
        if (written) {
            next();
        } else {
            m_remote.record(u"the workspace could not be written"_s);
            finish(fail(written));
        }
    });
}

/// Removes the job from the workspace, and only then its folder from the machine.
void Rerun::close(const Result<Outcome>& outcome)
{
    write([id = m_job.id](Workspace& workspace) { return workspace.closeJob(id); },
          [this, outcome] { m_remote.cleanUp([this, outcome] { finish(outcome); }); });
}

void Rerun::finish(const Result<Outcome>& outcome)
{
    if (!std::exchange(m_done, true)) {
        m_remote.abandon();
        QMetaObject::invokeMethod(this, [this, outcome] { emit done(outcome); }, Qt::QueuedConnection);
    }
}

} // namespace faultline
