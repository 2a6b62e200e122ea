#include "models/jobs/rerun.h"

#include "models/remote/connection/setup.h"

namespace faultline {
namespace {

using namespace std::chrono_literals;

// A compute node's last lines may reach the login node's view of the file after the scheduler has reported the end.
constexpr int graceReads = 3;
constexpr int mostReadsWithoutId = 30; ///< While another process is submitting the job.

QString textOf(const Channel::Reply& reply)
{
    return QString::fromUtf8(reply.output).simplified();
}

std::chrono::milliseconds readInterval(const Machine& machine)
{
    return std::min<std::chrono::milliseconds>(pollInterval(machine), 1s);
}

} // namespace

Rerun::Rerun(WorkspaceThread* workspaceThread, Queue& queue, Job job, QObject* parent)
    : QObject(parent), m_workspaceThread(workspaceThread), m_queue(queue), m_job(std::move(job)), m_log(m_job)
{
    m_pollTimer.setSingleShot(true);
    m_pollTimer.callOnTimeout(this, &Rerun::poll);
    connect(&queue, &Queue::changed, this, &Rerun::pollNow);
    connect(&queue, &Queue::changed, this, &Rerun::progressed);
    // Also between two polls: logging in again is the user's decision, since some centres count attempts.
    connect(&queue.channel(), &Channel::closed, this, [this](const QString& message) {
        finish(fail(m_started && m_workspaceThread ? message + u" The job is not lost: collect it later."_s : message));
    });
}

void Rerun::launch(const JobPlan& plan, FollowMode followMode)
{
    m_followMode = followMode;
    const auto start = [this, plan] {
        ask(requests::start(machine(), plan), [this](const Channel::Reply& reply) {
            reply.exitCode == 0
                ? poll()
                : close(fail(u"Cannot start the job on %1: %2"_s.arg(machine().label(), textOf(reply))));
        });
    };
    // Connecting comes first, so that an unreachable host leaves the workspace as it was.
    ask(u":"_s, [this, start](const Channel::Reply&) {
        m_started = true;
        emit progressed();
        write([job = m_job](Workspace& workspace) { return workspace.addJob(job); }, start);
    });
}

void Rerun::collect(FollowMode followMode)
{
    m_started = true;
    m_followMode = followMode;
    poll();
}

void Rerun::cancel()
{
    if (!m_started) {
        finish(Outcome::Cancelled);
    } else if (m_cancelling == Cancelling::No) {
        m_cancelling = Cancelling::Asked;
        emit progressed();
        pollNow();
    }
}

QString Rerun::status() const
{
    if (!m_started || !m_queue.channel().isConnected()) {
        return u"Connecting to %1…"_s.arg(m_job.machine);
    }
    const QString progress =
        u"%1: %2 of %3"_s.arg(m_job.machine, QString::number(m_recorded), counted(m_job.runs.size(), u"run"));
    const QueueState state = m_queue.stateOf(queuedAs()).value_or(QueueState{QueueState::Kind::Running});
    const QString why = state.why.isEmpty() ? QString() : u" (%1)"_s.arg(state.why.left(80));
    if (m_cancelling != Cancelling::No) {
        return progress + u", cancelling"_s;
    }
    if (state.kind == QueueState::Kind::Waiting) {
        return u"%1, job %2 is queued%3"_s.arg(progress, queuedAs(), why);
    }
    return state.kind == QueueState::Kind::Unknown ? progress + u", no word from the scheduler"_s + why : progress;
}

void Rerun::ask(const QString& request, std::function<void(const Channel::Reply&)> next)
{
    if (m_done) {
        return;
    }
    m_queue.channel().request(request, this, [this, next = std::move(next)](const Result<Channel::Reply>& reply) {
        if (reply && !m_done) {
            next(*reply);
        }
    });
}

void Rerun::write(std::function<Result<>(Workspace&)> task, Next next)
{
    if (!m_workspaceThread) {
        next();
        return;
    }
    m_workspaceThread->write(std::move(task), this, [this, next = std::move(next)](const Result<>& written) {
        written ? next() : finish(fail(written));
    });
}

void Rerun::poll()
{
    m_pollTimer.stop();
    // The state is taken first: a job that had ended before its log was read has no more to write.
    ask(requests::read(m_job, m_log.size()), [this, id = queuedAs(),
                                              state = m_queue.stateOf(queuedAs())](const Channel::Reply& reply) {
        const std::optional<requests::FolderState> folder = requests::folderStateIn(reply.output);
        if (!folder) {
            finish(fail(u"Cannot read the job on %1: %2"_s.arg(machine().label(), textOf(reply))));
        } else if (folder->folderMissing) {
            handleMissingFolder();
        } else if (reply.exitCode != 0 && folder->log.size() < requests::maxLogPiece) {
            finish(fail(u"Cannot read %1/log on %2. Collect the job later."_s.arg(m_job.folder, machine().label())));
        } else {
            m_ids.clear();
            for (const requests::Submission& submission : folder->submissions) {
                m_ids << (submission.exitCode == 0 ? m_queue.scheduler().idIn(submission.output) : QString());
            }
            read(*folder, id == queuedAs() ? state : std::nullopt);
        }
    });
}

void Rerun::pollNow()
{
    if (m_pollTimer.isActive() && m_readsSinceEnd == 0) {
        poll();
    }
}

void Rerun::pollLater(bool hadNews)
{
    const std::chrono::milliseconds fastest = readInterval(machine());
    const std::chrono::milliseconds slowest = m_queue.scheduler().isBatch() ? pollInterval(machine()) : fastest;
    m_pollTimer.start(hadNews ? fastest : std::clamp(m_pollTimer.intervalAsDuration() * 2, fastest, slowest));
}

void Rerun::sendCancel()
{
    if (queuedAs().isEmpty()) {
        finish(fail(u"Cannot cancel the job on %1: the scheduler has given it no id."_s.arg(machine().label())));
        return;
    }
    m_cancelling = Cancelling::Sent;
    ask(withSetup(machine(), m_queue.scheduler().cancel(queuedAs())), [this](const Channel::Reply& reply) {
        reply.exitCode == 0 ? poll()
                            : finish(fail(u"Cannot cancel the job on %1: %2."_s.arg(machine().label(), textOf(reply))));
    });
}

void Rerun::read(const requests::FolderState& folder, const std::optional<QueueState>& state)
{
    if (!queuedAs().isEmpty() && !m_queue.stateOf(queuedAs())) {
        m_queue.watch(queuedAs(), this);
    }
    store(m_log.feed(folder.log), [this, folder, state] {
        if (m_log.isFinished() && m_log.lost() > 0) {
            close(fail(u"The job on %1 lost %2 of %3: its log in %4 could not be written whole. Is the disk full, or "
                       "the quota used up?"_s.arg(machine().label(), QString::number(m_log.lost()),
                                                  counted(m_job.runs.size(), u"run"), m_job.folder)));
        } else if (m_log.isFinished() && m_log.gotSameNode()) {
            doWithoutOtherNode({});
        } else if (m_log.isFinished()) {
            close(Outcome::Finished);
        } else if (folder.log.size() == requests::maxLogPiece) {
            poll();
        } else if (folder.submissions.isEmpty()) {
            finish(fail(u"Job %1 was never submitted on %2. Forget it, and rerun."_s.arg(m_job.id, machine().label())));
        } else {
            decide(folder, state);
        }
    });
}

/// For a job whose log is read to its present end, and does not say that it has finished.
void Rerun::decide(const requests::FolderState& folder, const std::optional<QueueState>& state)
{
    const requests::Submission& submission = folder.submissions.last();
    const bool isSecond = folder.submissions.size() > 1;
    if (submission.exitCode.value_or(0) != 0) {
        const QString said = submission.output.simplified();
        isSecond ? doWithoutOtherNode(said)
                 : close(fail(u"Cannot start the job on %1: %2"_s.arg(machine().label(), said)));
    } else if (m_log.isPaused() && !isSecond) {
        m_cancelling == Cancelling::No
            ? ask(requests::startOnOtherNode(machine(), m_job, m_log.firstNode()), [this](const auto&) { poll(); })
            : close(Outcome::Cancelled);
    } else if (queuedAs().isEmpty() && (submission.exitCode || ++m_readsWithoutId > mostReadsWithoutId)) {
        finish(fail(
            u"The scheduler on %1 gave job %2 no id, so it cannot be watched. It may still run: collect it later. %3"_s
                .arg(machine().label(), m_job.id, submission.output.simplified())
                .trimmed()));
    } else if (state && state->kind == QueueState::Kind::Ended) {
        endEarly(folder, *state);
    } else if (m_cancelling == Cancelling::Asked) {
        sendCancel();
    } else if (m_cancelling == Cancelling::No && isSecond && state && state->lacksNodes) {
        m_lackOfNodes = state->why;
        sendCancel();
    } else if (m_cancelling == Cancelling::No && m_followMode == FollowMode::Leave && (state || queuedAs().isEmpty())) {
        finish(Outcome::LeftRunning);
    } else {
        const bool awaitsScheduler = !state || m_cancelling == Cancelling::Sent;
        if (awaitsScheduler) {
            m_queue.hurry();
        }
        pollLater(awaitsScheduler || !folder.log.isEmpty());
    }
}

void Rerun::endEarly(const requests::FolderState& folder, const QueueState& state)
{
    const bool cancelled = m_cancelling == Cancelling::Sent && m_lackOfNodes.isEmpty();
    m_readsSinceEnd = folder.log.isEmpty() ? m_readsSinceEnd + 1 : 1;
    if (m_queue.scheduler().isBatch() && m_cancelling != Cancelling::Sent && m_readsSinceEnd <= graceReads) {
        pollLater(false);
        return;
    }
    if (m_log.isPaused() && !cancelled) {
        doWithoutOtherNode(m_lackOfNodes.isEmpty() ? state.why : m_lackOfNodes);
        return;
    }
    const QString cause = state.why.isEmpty() ? u"the job was killed"_s : state.why;
    static const QRegularExpression outOfMemory(uR"(memory|\boom\b)"_s, anyCase);
    const Fault fault{!cancelled && cause.contains(outOfMemory) ? VoidCause::Memory : VoidCause::Stopped,
                      cancelled ? u"cancelled"_s : cause};
    store(m_log.interrupt(fault), [=, this] {
        const QString lastWords =
            folder.schedulersLastWords.isEmpty() ? m_log.lastStrayLine() : folder.schedulersLastWords;
        close(cancelled ? Result<Outcome>(Outcome::Cancelled)
                        : fail(u"The job on %1 stopped after %2 of %3: %4. %5"_s
                                   .arg(machine().label(), QString::number(m_recorded),
                                        counted(m_job.runs.size(), u"run"), cause, lastWords)
                                   .trimmed()));
    });
}

void Rerun::doWithoutOtherNode(const QString& cause)
{
    emit notice(
        u"%1 gave no other node than %2, so the gate ran environments a, b and d, and cannot fully confirm. %3"_s
            .arg(m_job.machine, m_log.firstNode(), capitalised(cause))
            .trimmed());
    close(Outcome::Finished);
}

void Rerun::handleMissingFolder()
{
    const Error missing{u"The folder %1 is not on %2. If it is gone for good, forget job %3."_s.arg(
        m_job.folder, machine().label(), m_job.id)};
    if (!m_workspaceThread) {
        finish(std::unexpected(missing));
        return;
    }
    // Another process may have collected the job. If none has, it stays open: a file system can come back.
    m_workspaceThread->read([](Workspace& workspace) { return workspace.openJobs(); }, this,
                            [this, missing](const Result<QList<Job>>& open) {
                                const bool collected = open && !std::ranges::contains(*open, m_job.id, &Job::id);
                                finish(collected ? Result<Outcome>(Outcome::Finished) : std::unexpected(missing));
                            });
}

void Rerun::store(JobLog::News news, Next next)
{
    if (!news.transcript.isEmpty()) {
        emit transcript(news.transcript);
    }
    if (news.runs.isEmpty()) {
        next();
        return;
    }
    for (Run& run : news.runs) {
        const auto planned = std::ranges::find(m_job.runs, run.id, [](const PlannedRun& one) { return one.run.id; });
        const qsizetype submission = planned->run.env == u"c" ? 1 : 0;
        run.environment.queuedAs = m_queue.scheduler().isBatch() ? m_ids.value(submission) : QString();
    }
    write([runs = news.runs](Workspace& workspace) { return workspace.addRuns(runs); },
          [this, runs = news.runs, next = std::move(next)] {
              m_recorded += runs.size();
              for (const Run& run : runs) {
                  emit runRecorded(run);
              }
              emit progressed();
              next();
          });
}

void Rerun::close(const Result<Outcome>& outcome)
{
    write([id = m_job.id](Workspace& workspace) { return workspace.closeJob(id); },
          [this, outcome] {
              if (!m_done) {
                  m_queue.channel().request(requests::removeFolder(m_job), this,
                                            [this, outcome](const Result<Channel::Reply>&) { finish(outcome); });
              }
          });
}

void Rerun::finish(const Result<Outcome>& outcome)
{
    if (!std::exchange(m_done, true)) {
        m_pollTimer.stop();
        QMetaObject::invokeMethod(this, [this, outcome] { emit done(outcome); }, Qt::QueuedConnection);
    }
}

} // namespace faultline
