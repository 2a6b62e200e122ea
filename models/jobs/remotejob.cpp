#include "models/jobs/remotejob.h"

#include "models/formats/tarball.h"
#include "models/platform/log.h"
#include "models/remote/connection/setup.h"

#include <array>

namespace faultline {
namespace {

using namespace std::chrono_literals;
using Ending = JobEnding::Kind;
using LogState = LogProgress::State;

// A compute node's last lines may reach the login node's view of the file after the scheduler has reported the end.
constexpr int graceReads = 3;
// Another process may still be submitting the job, or a job without an id may be about to start.
constexpr int mostReadsWithoutId = 30;
// Each read that hangs may leave a process that cannot be killed.
constexpr int mostReadTimeouts = 5;
// A higher status means that a signal ended the request, or that its reply was lost.
constexpr int highestOrdinaryExit = 127;

} // namespace

EnumNames<JobEnding::Kind> enumNames(JobEnding::Kind)
{
    static constexpr auto names = std::to_array<EnumName<Ending>>({
        {Ending::Finished, u"finished", u"finished"},
        {Ending::NoOtherNode, u"no-other-node", u"finished without a second node"},
        {Ending::Cancelled, u"cancelled", u"cancelled"},
        {Ending::Stopped, u"stopped", u"stopped early"},
        {Ending::Refused, u"refused", u"could not be started"},
        {Ending::LeftRunning, u"left-running", u"left running"},
        {Ending::FolderMissing, u"folder-missing", u"its folder is missing"},
        {Ending::OutOfReach, u"out-of-reach", u"out of reach, and no longer followed"},
        {Ending::Untraceable, u"untraceable", u"without an id, and no longer followed"},
    });
    return names;
}

RemoteJob::RemoteJob(Queue& queue, requests::JobFolder folder, LogReader& reader, QObject* parent)
    : QObject(parent), m_queue(queue), m_folder(std::move(folder)), m_reader(reader)
{
    queue.announce(this);
    m_pollTimer.setSingleShot(true);
    m_pollTimer.callOnTimeout(this, &RemoteJob::startPoll);
    m_cancelTimer.setSingleShot(true);
    m_cancelTimer.callOnTimeout(this, &RemoteJob::handleCancelDeadline);
    connect(&queue, &Queue::changed, this, &RemoteJob::noteQueueChange);
    // Logging in again is the user's decision, since some centres count attempts.
    connect(&queue.connection(), &Connection::closed, this, [this](const QString& message) {
        m_connectionError = message;
        end({Ending::OutOfReach, message});
    });
}

void RemoteJob::logIn(Next next)
{
    ask(RequestKind::LogIn, u"echo"_s, [this, next = std::move(next)](const Connection::Reply& reply) {
        if (reply.exitCode == 0) {
            next();
        } else {
            end({Ending::OutOfReach, u"Cannot run commands on %1: %2."_s.arg(machine().label(), reply.text())});
        }
    });
}

void RemoteJob::submit(const QString& script, const QList<SourceFile>& files, FollowMode followMode)
{
    if (m_phase == Phase::New) {
        const Result<QByteArray> archive = files.isEmpty() ? QByteArray() : tarball({}, files, Packing::ForUpload);
        if (!archive) {
            end({Ending::Refused, archive.error().message});
            return;
        }
        m_followMode = followMode;
        m_mayHaveFolder = true;
        record(u"submitting (%1)"_s.arg(labelOf(machine().scheduler)));
        sendSubmission(requests::submit(machine(), m_folder, script, *archive));
    }
}

void RemoteJob::follow(FollowMode followMode)
{
    if (m_phase == Phase::New) {
        m_followMode = followMode;
        m_mayHaveFolder = true;
        m_phase = Phase::Following;
        record(u"following it again"_s);
        startPoll();
    }
}

void RemoteJob::hurry()
{
    m_progress.isAwaited = true;
    if (m_pollTimer.isActive()) {
        pollLater(true);
    }
}

void RemoteJob::cancel()
{
    if (std::exchange(m_cancelling, true)) {
        return;
    }
    record(u"the user cancels"_s);
    m_cancelTimer.start(m_queue.connection().deadlines().cancelling);
    if (m_phase == Phase::New) {
        end({Ending::Cancelled});
    } else {
        withdrawSubmission();
        advanceCancelling();
        if (m_pollTimer.isActive()) {
            pollLater(true); // The reads after the scheduler has reported the end must fit the deadline too.
        }
        pollNow();
        emit changed();
    }
}

void RemoteJob::abandon()
{
    if (std::exchange(m_phase, Phase::Ended) != Phase::Ended) {
        m_pollTimer.stop();
        m_queue.unwatch(this);
    }
}

void RemoteJob::fetch(const FileToFetch& file, const FetchHandler& handler)
{
    if (m_connectionError.isEmpty()) {
        fetchFile(m_queue, m_folder, file, this, [this, handler](const Result<QByteArray>& bytes) {
            // The handler may ask for more before the connection has announced its loss.
            if (!bytes && !m_queue.connection().isConnected()) {
                m_connectionError = bytes.error().message;
            }
            handler(bytes);
        });
    } else {
        QMetaObject::invokeMethod(this, [this, handler] { handler(fail(m_connectionError)); }, Qt::QueuedConnection);
    }
}

void RemoteJob::cleanUp(Next next)
{
    if (!m_mayHaveFolder || !m_connectionError.isEmpty()) {
        next();
        return;
    }
    m_afterCleanUp = std::move(next);
    if (m_cancelling && !m_cancelTimer.isActive()) {
        m_cancelTimer.start();
    }
    m_queue.connection().request(
        RequestKind::CleanUp, requests::removeFolder(m_folder), this, [this](const Result<Connection::Reply>& reply) {
            if (reply && reply->timedOut) {
                emit notice(u"The folder %1 on %2 could not be removed in time. Delete it yourself."_s.arg(
                    m_folder.path, machine().label()));
            }
            finishCleanUp();
        });
}

QString RemoteJob::status() const
{
    if (m_cancelling) {
        return u"cancelling"_s;
    }
    if (m_phase == Phase::Submitting && m_queue.scheduler().isBatch()) {
        return u"submitting"_s;
    }
    if (m_readTimeouts > 0) {
        return u"no answer from the job's file system"_s;
    }
    if (!m_hold.why.isEmpty()) {
        return u"waiting for room in the queue (%1)"_s.arg(m_hold.why.left(80));
    }
    if (m_firstJobLeaves && !m_triedOtherNode) {
        return u"waiting for job %1 to leave the queue"_s.arg(latestId());
    }
    if (!m_submissionDoubt.isEmpty() && latestId().isEmpty()) {
        return u"the submission is not confirmed"_s;
    }
    const QueueState state = m_queue.stateOf(latestId()).value_or(QueueState{QueueState::Kind::Running});
    const QString why = state.why.isEmpty() ? QString() : u" (%1)"_s.arg(state.why.left(80));
    // The scheduler is seldom asked, so the log may know better.
    const bool hasBegun = m_logOffset > 0 && m_progress.state != LogProgress::State::NeedsOtherNode;
    if (state.kind == QueueState::Kind::Waiting && !hasBegun) {
        return u"job %1 is queued%2"_s.arg(latestId(), why);
    }
    return state.kind == QueueState::Kind::Unknown ? u"no word from the scheduler"_s + why : QString();
}

void RemoteJob::record(const QString& event) const
{
    logging::record(logging::Category::Jobs,
                    u"job %1 on %2: %3"_s.arg(m_folder.jobId, logging::hidden(machine().name), event));
}

/// Calls `next` with the reply, unless the job has ended by then. A lost connection ends the job by its own signal.
void RemoteJob::ask(RequestKind kind, const QString& script, std::function<void(const Connection::Reply&)> next)
{
    if (m_phase == Phase::Ended) {
        return;
    }
    m_queue.connection().request(kind, script, this,
                                 [this, next = std::move(next)](const Result<Connection::Reply>& reply) {
                                     if (reply && m_phase != Phase::Ended) {
                                         next(*reply);
                                     }
                                 });
}

// Submitting

void RemoteJob::sendSubmission(const QString& script)
{
    m_phase = Phase::Submitting;
    m_ids << QString();
    m_submissionDoubt.clear();
    m_hold.hasJustTried = true;
    ask(RequestKind::Submit, script, [this](const Connection::Reply& reply) { handleSubmission(reply); });
    emit changed();
}

void RemoteJob::handleSubmission(const Connection::Reply& reply)
{
    if (reply.exitCode > highestOrdinaryExit) {
        // The scheduler may have the job all the same. Its folder and its log will tell.
        m_submissionDoubt = reply.timedOut ? reply.text() : u"it ended with status %1"_s.arg(reply.exitCode);
        record(u"the submission is not confirmed, and will not be repeated"_s);
    } else if (reply.exitCode != 0 && !m_triedOtherNode) {
        end({Ending::Refused, u"Cannot start the job on %1: %2"_s.arg(machine().label(), reply.text())});
        return;
    }
    m_phase = Phase::Following;
    startPoll();
    advanceCancelling();
    emit changed();
}

void RemoteJob::submitOnOtherNode(const QString& avoidedNode)
{
    if (!m_submissionDoubt.isEmpty() && m_triedOtherNode) {
        endUnconfirmed();
    } else if (m_triedOtherNode) {
        end({Ending::OutOfReach, u"Cannot submit the job's second part on %1: nothing can be written in %2."_s.arg(
                                     machine().label(), m_folder.path)});
    } else if (m_cancelling) {
        end({Ending::Cancelled});
    } else {
        m_triedOtherNode = true;
        record(u"submitting again, for another node"_s);
        sendSubmission(requests::submitOnOtherNode(machine(), m_folder, avoidedNode));
    }
}

/// Holds the second submission back while the first job is in the queue. A debug queue may allow only one, in any
/// state.
void RemoteJob::awaitFirstJob(const Poll& poll)
{
    const QDeadlineTimer patience =
        m_firstJobLeaves.value_or(QDeadlineTimer(m_queue.connection().deadlines().epilogue));
    if (!std::exchange(m_firstJobLeaves, patience)) {
        emit changed();
    }
    const bool isThere =
        !poll.state || poll.state->kind == QueueState::Kind::Running || poll.state->kind == QueueState::Kind::Waiting;
    if (!isThere || latestId().isEmpty() || m_cancelling || m_triedOtherNode || patience.hasExpired()) {
        submitOnOtherNode(m_progress.firstNode);
    } else if (m_followMode == FollowMode::Leave && poll.state) {
        end({Ending::LeftRunning});
    } else {
        m_queue.hurry();
        pollLater(!poll.folder.log.isEmpty());
    }
}

/// Submits the job again whenever another of Faultline's jobs has left the queue. Once none is left, it keeps trying
/// for a while, since the last one may linger there.
void RemoteJob::handleFullQueue(const Poll& poll)
{
    const bool isSecond = !poll.folder.submissions.isEmpty();
    const bool hasJustTried = std::exchange(m_hold.hasJustTried, false);
    const qsizetype ahead = m_queue.jobsBeside(this);
    const qsizetype before = std::exchange(m_hold.jobsAhead, ahead);
    if (ahead > 0 || before != 0) {
        // If Faultline has had no other job here, the limit is someone else's doing, or is there for good.
        const bool mayPass = isSecond || !hasJustTried || before > 0 || m_queue.mayHaveJobsBeside(this);
        m_hold.patience.setRemainingTime(mayPass ? m_queue.connection().deadlines().epilogue : 0ms);
    }
    if (m_cancelling) {
        end({Ending::Cancelled});
    } else if (m_hold.patience.hasExpired() && isSecond) {
        end({Ending::NoOtherNode, m_hold.why});
    } else if (m_hold.patience.hasExpired()) {
        end({Ending::Refused, u"Cannot start the job on %1: %2"_s.arg(machine().label(), m_hold.why)});
    } else if (hasJustTried && m_followMode == FollowMode::Leave) {
        end({Ending::LeftRunning, u"the queue has no room for it yet"_s});
    } else if (hasJustTried || (ahead > 0 && before >= 0 && ahead >= before)) {
        pollLater(false);
        emit changed();
    } else {
        record(u"trying again to submit it"_s);
        m_triedOtherNode = isSecond;
        sendSubmission(isSecond ? requests::submitOnOtherNode(machine(), m_folder, m_progress.firstNode)
                                : requests::submitHeld(machine(), m_folder));
    }
}

// Following. There is at most one read under way, and the poll timer runs only between two of them.

void RemoteJob::startPoll()
{
    m_pollTimer.stop();
    // The state is taken first: a job that had ended before its log was read has no more to write.
    const Poll before{latestId(), m_queue.stateOf(latestId()), m_stop.accepted};
    ask(RequestKind::ReadLog, requests::readLog(m_folder, m_logOffset),
        [this, before](const Connection::Reply& reply) { handlePoll(before, reply); });
}

void RemoteJob::pollNow()
{
    if (m_pollTimer.isActive() && m_readsSinceEnd == 0) {
        startPoll();
    }
}

/// Waits the shortest time if `soon` is set, and otherwise twice as long as last time.
void RemoteJob::pollLater(bool soon)
{
    using std::chrono::milliseconds;
    milliseconds fastest = std::min<milliseconds>(pollInterval(machine()), 1s);
    if (m_progress.isAwaited && m_readsSinceEnd == 0) {
        const milliseconds least = machine().ssh.isEmpty() ? 20ms : 50ms;
        m_pollTimer.start(soon ? least : std::clamp<milliseconds>(m_pollTimer.intervalAsDuration() * 5 / 4, least, 1s));
        return;
    }
    if (!machine().pollSeconds && !m_cancelling) {
        // Each read that brings results costs processes and a write to disk, which can slow the job itself. So the next
        // one comes shortly before the expected end.
        const bool knowsEnd = soon && m_progress.expectedRest > 0ms && !m_queue.scheduler().isBatch();
        fastest = knowsEnd ? std::clamp<milliseconds>(m_progress.expectedRest * 3 / 4, 30ms, 2s)
                           : std::clamp<milliseconds>(m_progress.expectedRest / 4, fastest, 1s);
    }
    const milliseconds slowest = m_queue.scheduler().isBatch() ? pollInterval(machine()) : fastest;
    m_pollTimer.start(soon ? fastest : std::clamp(m_pollTimer.intervalAsDuration() * 2, fastest, slowest));
}

void RemoteJob::handlePoll(Poll poll, const Connection::Reply& reply)
{
    // Over a slow link, a read times out after a part of the log has arrived. That part is kept.
    const std::optional<requests::FolderState> folder =
        requests::folderStateIn(reply.timedOut ? reply.outputInTime : reply.output);
    if (reply.timedOut && (!folder || folder->log.isEmpty())) {
        handleReadTimeout(reply);
    } else if (!folder) {
        end({Ending::OutOfReach, u"Cannot read the job on %1: %2."_s.arg(machine().label(), reply.text().left(300))});
    } else if (!m_submissionDoubt.isEmpty() &&
               (folder->folderMissing || (folder->submissions.isEmpty() && folder->heldBecause.isEmpty()))) {
        endUnconfirmed();
    } else if (folder->folderMissing) {
        end({Ending::FolderMissing, u"The folder %1 is not on %2."_s.arg(m_folder.path, machine().label())});
    } else if (reply.exitCode != 0 && !reply.timedOut) {
        end({Ending::OutOfReach, u"Cannot read %1/log on %2."_s.arg(m_folder.path, machine().label())});
    } else {
        if (std::exchange(m_readTimeouts, 0) > 0) {
            emit changed();
        }
        if (std::exchange(m_hold.why, folder->heldBecause) != folder->heldBecause) {
            emit changed();
        }
        noteIds(*folder);
        if (poll.id != latestId()) {
            poll = {}; // What was known belongs to an earlier submission.
        }
        poll.folder = *folder;
        poll.hasMore = reply.timedOut || folder->log.size() == requests::maxPiece;
        m_logOffset += folder->log.size();
        m_stop.logIsRead = false;
        m_reader.readLog(folder->log, [self = QPointer(this), poll](const LogProgress& progress) {
            if (self && self->m_phase != Phase::Ended) {
                self->m_progress = progress;
                self->handleProgress(poll);
            }
        });
    }
}

void RemoteJob::handleReadTimeout(const Connection::Reply& reply)
{
    const bool leaves = m_followMode == FollowMode::Leave && !m_cancelling;
    if (++m_readTimeouts >= mostReadTimeouts || leaves) {
        end({Ending::OutOfReach, u"Cannot read %1/log on %2: %3. Its file system may be hanging."_s.arg(
                                     m_folder.path, machine().label(), reply.text())});
    } else {
        pollLater(false);
        emit changed();
    }
}

void RemoteJob::noteIds(const requests::FolderState& folder)
{
    m_isWithdrawn = m_isWithdrawn || folder.isWithdrawn;
    m_ids.clear();
    for (const requests::Submission& submission : folder.submissions) {
        m_ids << (submission.exitCode == 0 ? m_queue.scheduler().idIn(submission.output) : QString());
    }
    if (latestId().isEmpty()) {
        return;
    }
    if (!m_queue.stateOf(latestId())) {
        m_queue.watch(latestId(), this);
    }
    advanceCancelling();
}

void RemoteJob::noteQueueChange()
{
    const std::optional<QueueState> state = m_queue.stateOf(latestId());
    if (state && std::exchange(m_recordedState, state->kind) != state->kind) {
        record(u"its state in the queue is: "_s + labelOf(state->kind));
    }
    pollNow();
    emit changed();
}

void RemoteJob::handleProgress(const Poll& poll)
{
    if (m_progress.state == LogState::Finished) {
        end({Ending::Finished});
    } else if (poll.hasMore) {
        startPoll();
    } else if (!poll.folder.heldBecause.isEmpty()) {
        handleFullQueue(poll);
    } else if (poll.folder.submissions.isEmpty()) {
        end({Ending::Untraceable,
             u"Job %1 was never submitted on %2. Forget it, and rerun."_s.arg(m_folder.jobId, machine().label())});
    } else {
        m_stop.logIsRead = poll.afterStop && m_stop.id == poll.id;
        handleUnfinished(poll);
    }
}

/// Decides what to do about a job whose log has been read to its present end, and does not say that it has finished.
void RemoteJob::handleUnfinished(const Poll& poll)
{
    const requests::Submission& submission = poll.folder.submissions.last();
    const bool isSecond = poll.folder.submissions.size() > 1;
    const auto stateIs = [&](QueueState::Kind kind) { return poll.state && poll.state->kind == kind; };
    if (submission.exitCode.value_or(0) != 0 && isSecond) {
        end({Ending::NoOtherNode, submission.output.simplified()});
    } else if (submission.exitCode.value_or(0) != 0) {
        end({Ending::Refused,
             u"Cannot start the job on %1: %2"_s.arg(machine().label(), submission.output.simplified())});
    } else if (m_progress.state == LogState::NeedsOtherNode && !isSecond) {
        awaitFirstJob(poll);
    } else if (latestId().isEmpty()) {
        handleMissingId(poll);
    } else if (stateIs(QueueState::Kind::Ended)) {
        handleQueueEnd(poll);
    } else if (!m_stop.error.isEmpty()) {
        end({Ending::OutOfReach, m_stop.error});
    } else if (m_stop.logIsRead && (stateIs(QueueState::Kind::Unknown) || m_queue.isSlowToAnswer())) {
        endUnfinished({}, {}); // The scheduler has taken the request, and nothing more can be learnt from it.
    } else if (m_followMode == FollowMode::Leave && poll.state && !poll.lacksOtherNode() && !isStopping() &&
               !m_cancelling) {
        end({Ending::LeftRunning});
    } else {
        withdrawOrWait(poll);
    }
}

/// Withdraws a second submission for which the machine has no node. In any case, it goes on following the job.
void RemoteJob::withdrawOrWait(const Poll& poll)
{
    if (poll.lacksOtherNode() && !isStopping() && !m_cancelling) {
        m_lackOfNodes = poll.state.value_or(QueueState()).why;
        sendStop();
    }
    const bool awaitsScheduler = !poll.state || isStopping();
    if (awaitsScheduler) {
        m_queue.hurry();
    }
    pollLater(awaitsScheduler || !poll.folder.log.isEmpty());
}

/// Without an id, only the log shows that the job lives. So the job is followed for as long as that grows.
void RemoteJob::handleMissingId(const Poll& poll)
{
    const requests::Submission& submission = poll.folder.submissions.last();
    m_readsWithoutId = poll.folder.log.isEmpty() ? m_readsWithoutId + 1 : 0;
    const bool leaves = m_followMode == FollowMode::Leave && !m_cancelling;
    const bool givesUp = submission.exitCode || m_readsWithoutId > mostReadsWithoutId;
    if (!m_submissionDoubt.isEmpty() && (givesUp || leaves)) {
        endUnconfirmed();
    } else if (givesUp) {
        end({Ending::Untraceable,
             u"The scheduler on %1 gave job %2 no id, so it cannot be watched. It may still run: collect it later. %3"_s
                 .arg(machine().label(), m_folder.jobId, submission.output.simplified())
                 .trimmed()});
    } else if (leaves) {
        end({Ending::LeftRunning});
    } else {
        pollLater(true);
    }
}

void RemoteJob::handleQueueEnd(const Poll& poll)
{
    m_readsSinceEnd = poll.folder.log.isEmpty() ? m_readsSinceEnd + 1 : 1;
    if (m_queue.scheduler().isBatch() && !isStopping() && m_readsSinceEnd <= graceReads) {
        pollLater(m_cancelling);
    } else {
        endUnfinished(poll.state.value_or(QueueState()).why, poll.folder.schedulersLastWords);
    }
}

// Cancelling. It runs beside the reads, so that a log that hangs cannot hold it up.

/// Takes the next step towards stopping the job, if the user has asked for that.
void RemoteJob::advanceCancelling()
{
    if (!m_cancelling || m_phase != Phase::Following) {
        return;
    }
    if (!latestId().isEmpty()) {
        const std::optional<QueueState> state = m_queue.stateOf(latestId());
        if (m_stop.id != latestId() && (!state || state->kind != QueueState::Kind::Ended)) {
            sendStop();
        }
    } else if (!std::exchange(m_askedForId, true)) {
        ask(RequestKind::ReadSubmissions, requests::readSubmissions(m_folder), [this](const Connection::Reply& reply) {
            const std::optional<requests::FolderState> folder = requests::folderStateIn(reply.output);
            if (folder && latestId().isEmpty()) {
                noteIds(*folder);
            }
        });
    }
}

/// A busy scheduler can take longer to give an id than cancelling may last, and the job would then run in full.
void RemoteJob::withdrawSubmission()
{
    if (m_phase == Phase::Submitting && m_queue.scheduler().isBatch()) {
        ask(RequestKind::Withdraw, requests::withdraw(m_folder),
            [this](const Connection::Reply& reply) { m_isWithdrawn = reply.exitCode == 0; });
    }
}

void RemoteJob::sendStop()
{
    m_stop = {.id = latestId()};
    record(u"asking the scheduler to stop it"_s);
    ask(RequestKind::Cancel, withSetup(machine(), m_queue.scheduler().cancel(m_stop.id)),
        [this, id = m_stop.id](const Connection::Reply& reply) {
            if (id != m_stop.id) {
                return;
            }
            m_stop.accepted = reply.exitCode == 0;
            if (!m_stop.accepted) {
                // The next read reports this, unless it shows that the job has ended anyway.
                m_stop.error = u"Cannot cancel the job on %1: %2."_s.arg(machine().label(), reply.text());
            }
            pollNow();
        });
}

void RemoteJob::handleCancelDeadline()
{
    const QString waited = secondsText(m_cancelTimer.intervalAsDuration());
    if (m_phase == Phase::Ended) {
        finishCleanUp();
    } else if (m_stop.logIsRead) {
        endUnfinished({}, {});
    } else if (m_stop.accepted) {
        end({Ending::OutOfReach,
             u"The job on %1 is cancelled, but the rest of its log could not be read within %2."_s.arg(
                 machine().label(), waited)});
    } else if (!m_stop.error.isEmpty()) {
        end({Ending::OutOfReach, m_stop.error});
    } else if (m_isWithdrawn && latestId().isEmpty()) {
        end({Ending::Untraceable,
             u"The scheduler on %1 gave the job no id within %2. If it does start, it ends at once. "
             "Collect it later to remove its folder."_s.arg(machine().label(), waited)});
    } else {
        const QString cause =
            latestId().isEmpty() ? u"its id could not be learnt"_s : u"the scheduler did not answer"_s;
        end({Ending::OutOfReach,
             u"Cannot cancel the job on %1: %2 within %3. It may still run."_s.arg(machine().label(), cause, waited)});
    }
}

// Ending

/// Ends a job that is over although its log does not say so.
void RemoteJob::endUnfinished(const QString& why, const QString& lastWords)
{
    if (m_isWithdrawn || (isStopping() && m_lackOfNodes.isEmpty())) {
        end({Ending::Cancelled});
    } else if (m_progress.state == LogState::NeedsOtherNode) {
        end({Ending::NoOtherNode, m_lackOfNodes.isEmpty() ? why : m_lackOfNodes});
    } else {
        end({Ending::Stopped, why, lastWords});
    }
}

void RemoteJob::endUnconfirmed()
{
    end({Ending::OutOfReach,
         u"The submission on %1 was not confirmed: %2. The job may have been queued, so look at the "
         "queue before you start it again."_s.arg(machine().label(), m_submissionDoubt)});
}

void RemoteJob::end(const JobEnding& ending)
{
    if (m_phase != Phase::Ended) {
        abandon();
        record(labelOf(ending.kind));
        emit ended(ending);
    }
}

void RemoteJob::finishCleanUp()
{
    if (const Next next = std::exchange(m_afterCleanUp, {})) {
        next();
    }
}

} // namespace faultline
