#include "models/jobs/reduce/allocation.h"

#include "models/domain/base/text.h"
#include "models/formats/tarball.h"
#include "models/remote/script/jobscript.h"

namespace faultline {
namespace {

constexpr int mostFruitlessJobs = 3;
constexpr qsizetype longestOwnMark = 64;

} // namespace

Allocation::Allocation(Queue& queue, Storing store, QObject* parent)
    : QObject(parent), m_queue(queue), m_store(std::move(store))
{
}

void Allocation::attach(const Job& job)
{
    m_job = job;
    m_hasEnded = false;
    m_remote = new RemoteJob(m_queue, {job.id, job.folder}, *this, this);
    connect(m_remote, &RemoteJob::changed, this, &Allocation::changed);
    connect(m_remote, &RemoteJob::notice, this, &Allocation::notice);
    connect(m_remote, &RemoteJob::ended, this, &Allocation::handleEnding);
}

void Allocation::detach()
{
    std::exchange(m_remote, nullptr)->deleteLater();
    m_isAdopted = false;
    m_tail.clear();
    if (m_round) {
        m_round->log.reset();
        m_round->runs.clear();
    }
}

void Allocation::adopt(const Job& job)
{
    attach(job);
    m_isAdopted = true;
    m_remote->follow(RemoteJob::FollowMode::Wait);
}

void Allocation::submitNew()
{
    attach(newJobOn(m_queue.machine()));
    m_remote->logIn([this] {
        m_store(m_job, [this, remote = QPointer(m_remote)] {
            if (remote) {
                remote->submit(allocationScript(m_job, m_idleTime), {}, RemoteJob::FollowMode::Wait);
            }
        });
    });
}

void Allocation::run(const JobPlan& round, RoundHandler handler)
{
    m_round = Round{round, std::move(handler)};
    if (!m_remote) {
        submitNew();
    } else if (m_hasFolder) {
        sendRound();
    }
}

void Allocation::sendRound()
{
    if (!m_round || m_round->log) {
        return;
    }
    const JobPlan& plan = m_round->plan;
    const Result<QByteArray> archive = tarball({}, plan.files, Packing::ForUpload);
    if (!archive) {
        emit failed(archive.error().message, true);
        return;
    }
    m_round->log.emplace(plan.job);
    // A lost connection ends the job by its own signal, and so does a folder that has gone.
    m_queue.connection().request(RequestKind::Submit,
                                 requests::sendRound({m_job.id, m_job.folder}, plan.job.id, plan.script, *archive),
                                 m_remote, [this, remote = m_remote](const Result<Connection::Reply>& reply) {
                                     if (!reply || m_hasEnded || remote != m_remote) {
                                         return;
                                     }
                                     if (reply->exitCode != 0) {
                                         emit failed(u"Cannot write to %1 on %2: %3."_s.arg(
                                                         m_job.folder, m_queue.machine().label(), reply->text()),
                                                     true);
                                     } else if (m_isServing) {
                                         remote->hurry();
                                     }
                                 });
    if (m_isInterrupted) {
        interruptRound();
    }
}

void Allocation::readLog(const QByteArray& piece, Resume resume)
{
    const QByteArray text = m_tail + piece;
    m_tail = text.right(longestOwnMark);
    const auto says = [&](const char* word) { return text.contains('\n' + m_job.id.toUtf8() + ' ' + word + " ;\n"); };
    if (says("over")) {
        resume({.state = LogProgress::State::Finished});
        return;
    }
    if (says("serving") && !std::exchange(m_isServing, true)) {
        emit changed();
    }
    m_hasFolder = true;
    if (m_round && m_round->log) {
        m_round->runs << m_round->log->feed(piece).runs;
        if (m_round->log->isFinished()) {
            Round finished = std::move(*m_round);
            m_round.reset();
            m_fruitlessJobs = 0;
            m_isAdopted = false;
            for (Run& run : finished.runs) {
                run.environment.queuedAs = m_queue.scheduler().isBatch() ? m_remote->schedulerId(0) : QString();
            }
            finished.handler(finished.runs);
        }
    }
    sendRound();
    resume({.isAwaited = m_isServing && m_round});
}

void Allocation::handleEnding(const JobEnding& ending)
{
    using enum JobEnding::Kind;
    // Slurm also says "CANCELLED AT ... DUE TO TIME LIMIT".
    static const QRegularExpression byHand(u"cancel(?!.*due to)"_s, anyCase);
    m_hasEnded = true;
    m_hasFolder = m_isServing = false;
    const bool mayLive = ending.kind == OutOfReach || (ending.kind == Untraceable && !m_isAdopted);
    const QString why = ending.text.isEmpty() ? ending.lastWords : ending.text;
    QString error;
    if (mayLive || (ending.kind == Refused && !m_isAdopted)) {
        error = ending.text;
    } else if (!m_isAdopted && (why.contains(byHand) || ++m_fruitlessJobs >= mostFruitlessJobs)) {
        // Whoever has cancelled the job does not want another.
        error = u"The job on %1 has ended before the reduction: %2."_s.arg(m_queue.machine().label(),
                                                                           why.isEmpty() ? u"it was killed"_s : why);
    }
    const Next goOn = [this, error, mayLive] {
        detach();
        if (m_afterRelease) {
            std::exchange(m_afterRelease, {})();
        } else if (!error.isEmpty()) {
            m_round.reset();
            emit failed(error, mayLive);
        } else if (m_round) {
            submitNew();
        }
        emit changed();
    };
    if (mayLive) {
        goOn();
    } else {
        m_remote->cleanUp(goOn);
    }
}

void Allocation::fetch(const QString& name, const FetchHandler& handler)
{
    if (m_remote) {
        m_remote->fetch({name, mostProgramBytes}, handler);
    } else {
        handler(fail(u"The job has ended."_s));
    }
}

void Allocation::interruptRound()
{
    m_isInterrupted = true;
    if (m_hasFolder && m_round) {
        m_queue.connection().request(RequestKind::Withdraw,
                                     requests::inFolder({m_job.id, m_job.folder}, u": >stop-"_s + m_round->plan.job.id),
                                     this, [](const Result<Connection::Reply>&) {});
    }
}

void Allocation::release(Next next)
{
    m_round.reset();
    if (!m_remote) {
        next();
        return;
    }
    m_afterRelease = std::move(next);
    if (!m_hasEnded) {
        m_remote->cancel();
    }
}

QString Allocation::status() const
{
    if (!m_queue.connection().isConnected()) {
        return u"connecting to "_s + m_queue.machine().name;
    }
    const QString waiting = m_remote && !m_afterRelease ? m_remote->status() : QString();
    return waiting.isEmpty() && !m_isServing && m_round ? u"waiting for the job to start"_s : waiting;
}

} // namespace faultline
