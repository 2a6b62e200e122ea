#include "models/workspace/rerun.h"

namespace faultline {
namespace {

QString textOf(const Channel::Reply& reply)
{
    return QString::fromUtf8(reply.output).simplified();
}

} // namespace

Rerun::Rerun(Session& session, Channel& channel, Machine machine, Job job, QObject* parent)
    : QObject(parent),
      m_session(session),
      m_channel(channel),
      m_machine(std::move(machine)),
      m_job(std::move(job)),
      m_log(m_job)
{
    m_pollTimer.setSingleShot(true);
    m_pollTimer.callOnTimeout(this, &Rerun::poll);
    // Also between two polls: logging in again is the user's decision, since some centres count attempts.
    connect(&channel, &Channel::closed, this, [this](const QString& message) {
        finish(fail(m_started ? message + u" The job is not lost: collect it later."_s : message));
    });
}

bool Rerun::prepare(Patience patience)
{
    m_patience = patience;
    const auto scheduler = schedulerFor(m_machine);
    if (!scheduler) {
        finish(fail(scheduler));
        return false;
    }
    m_scheduler = *scheduler;
    m_pollTimer.setInterval(m_scheduler->pollInterval());
    return true;
}

void Rerun::launch(const JobPlan& plan, Patience patience)
{
    if (!prepare(patience)) {
        return;
    }
    // Connecting comes first, so that an unreachable host leaves the workspace as it was.
    ask(u":"_s, [this, plan](const Channel::Reply&) {
        m_started = true;
        m_session.write([job = m_job](Workspace& workspace) { return workspace.addJob(job); }, this,
                        [this, plan](const Result<>& added) { added ? start(plan) : finish(fail(added)); });
    });
}

void Rerun::collect(Patience patience)
{
    m_started = true;
    if (prepare(patience)) {
        poll();
    }
}

void Rerun::cancel()
{
    if (!m_started) {
        finish(Outcome::Cancelled);
    } else if (m_cancelling == Cancelling::No) {
        m_cancelling = Cancelling::Asked;
        if (m_pollTimer.isActive()) {
            poll();
        }
    }
}

void Rerun::ask(const QString& request, std::function<void(const Channel::Reply&)> next)
{
    if (m_done) {
        return;
    }
    m_channel.request(request, this, [this, next = std::move(next)](const Result<Channel::Reply>& reply) {
        if (reply && !m_done) {
            next(*reply);
        }
    });
}

void Rerun::start(const JobPlan& plan)
{
    ask(requests::start(*m_scheduler, plan), [this](const Channel::Reply& reply) {
        if (reply.exitCode != 0) {
            close(fail(u"Cannot start the job on %1: %2"_s.arg(m_machine.label(), textOf(reply))));
        } else if (m_patience == Patience::Leave) {
            finish(Outcome::LeftRunning);
        } else {
            emit progressed();
            poll();
        }
    });
}

void Rerun::poll()
{
    m_pollTimer.stop();
    if (m_cancelling != Cancelling::Asked) {
        ask(requests::poll(*m_scheduler, m_job, m_log.size()),
            [this](const Channel::Reply& reply) { handlePoll(reply); });
        return;
    }
    m_cancelling = Cancelling::Sent;
    ask(requests::cancel(*m_scheduler, m_job), [this](const Channel::Reply& reply) {
        reply.exitCode == 0 ? poll()
                            : finish(fail(u"Cannot cancel the job on %1: %2."_s.arg(m_machine.label(), textOf(reply))));
    });
}

void Rerun::handlePoll(const Channel::Reply& reply)
{
    const qsizetype lineEnd = reply.output.indexOf('\n');
    const QByteArray state = reply.output.left(lineEnd);
    const QByteArray piece = reply.output.mid(lineEnd + 1);
    if (state == "missing") {
        handleMissingFolder();
        return;
    }
    if (state != "running" && state != "ended") {
        finish(fail(u"Cannot read the job on %1: %2"_s.arg(m_machine.label(), textOf(reply))));
        return;
    }

    store(m_log.feed(piece), [this, running = state == "running", more = piece.size() == requests::maxLogPiece] {
        const bool cancelled = m_cancelling == Cancelling::Sent;
        if (m_log.isFinished()) {
            close(Outcome::Finished);
        } else if (more || (running && m_cancelling == Cancelling::Asked)) {
            poll();
        } else if (running) {
            m_patience == Patience::Leave ? finish(Outcome::LeftRunning) : m_pollTimer.start();
        } else {
            store(m_log.interrupt(cancelled ? u"cancelled"_s : u"the job was killed"_s), [this, cancelled] {
                close(cancelled ? Result<Outcome>(Outcome::Cancelled)
                                : fail(u"The job on %1 stopped after %2 of %3. %4"_s
                                           .arg(m_machine.label(), QString::number(m_recorded),
                                                counted(m_job.runs.size(), u"run"), m_log.lastStrayLine())
                                           .trimmed()));
            });
        }
    });
}

void Rerun::handleMissingFolder()
{
    // Another process may have collected the job. If none has, it stays open: a file system can come back.
    m_session.read([](Workspace& workspace) { return workspace.openJobs(); }, this,
                   [this](const Result<QList<Job>>& open) {
                       if (open && !std::ranges::contains(*open, m_job.id, &Job::id)) {
                           finish(Outcome::Finished);
                       } else {
                           finish(fail(u"The folder %1 is not on %2. If it is gone for good, forget job %3."_s.arg(
                               m_job.folder, m_machine.label(), m_job.id)));
                       }
                   });
}

void Rerun::store(const JobLog::News& news, std::function<void()> next)
{
    if (!news.transcript.isEmpty()) {
        emit transcript(news.transcript);
    }
    if (news.runs.isEmpty()) {
        next();
        return;
    }
    m_session.write([runs = news.runs](Workspace& workspace) { return workspace.addRuns(runs); }, this,
                    [this, runs = news.runs, next = std::move(next)](const Result<>& added) {
                        if (!added) {
                            finish(fail(added));
                            return;
                        }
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
    m_session.write([id = m_job.id](Workspace& workspace) { return workspace.closeJob(id); }, this,
                    [this, outcome](const Result<>& closed) {
                        if (!closed) {
                            finish(fail(closed));
                        } else {
                            m_channel.request(requests::removeFolder(m_job), this,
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
