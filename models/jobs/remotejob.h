#pragma once

#include "models/jobs/fetch.h"

namespace faultline {

/// What a job's log has said so far.
struct LogProgress {
    enum class State {
        Unfinished,
        NeedsOtherNode, ///< The script has ended, and is to be run once more on another node.
        Finished,
    };
    State state = State::Unfinished;
    QString firstNode;                        ///< The node that a second submission must avoid.
    std::chrono::milliseconds expectedRest{}; ///< If the job has long to go, its log is read less often.
    bool isAwaited = false; ///< Nothing more can be started until the log has been read, so it is read at once.
};

/// Gives a job's log its meaning. `RemoteJob` only moves the bytes.
class LogReader
{
public:
    using Resume = std::function<void(const LogProgress&)>;

    virtual ~LogReader() = default;

    /// Takes the next piece of the log, which may be empty. The job goes on only when `resume` is called, so the reader
    /// can first store what it has found.
    virtual void readLog(const QByteArray& piece, Resume resume) = 0;
};

/// Says why a `RemoteJob` has stopped following its job.
struct JobEnding {
    enum class Kind {
        // The job is over and its log has been read. Fetch any files, and then clean up.
        Finished,
        NoOtherNode, ///< Only the first submission ran. `text` may say why.
        Cancelled,
        Stopped, ///< Something else ended the job early. `text` may give the scheduler's reason.
        Refused, ///< The job never started. `text` is the message.

        // The job may still be running, or its folder may come back. Leave it to be followed again.
        LeftRunning,   ///< `text` says why the job has not been submitted yet, if it has not.
        FolderMissing, ///< `text` is the message.
        OutOfReach,    ///< The machine or the scheduler failed or did not answer. `text` is the message.
        Untraceable,   ///< The folder has no id to watch the job by. `text` is the message, with advice.
    };

    Kind kind = Kind::Finished;
    QString text;
    QString lastWords; ///< For `Stopped`, the last line of the scheduler's output file.
};
EnumNames<JobEnding::Kind> enumNames(JobEnding::Kind);

/// One script that runs in a folder of its own on a machine. This class submits it, follows its log, cancels it,
/// fetches its files and removes the folder. It knows nothing of what the script does.
///
/// To start a job, call `logIn`, store the folder where it survives a crash, and call `submit`. To carry on with a
/// stored job, call `follow`, which reads the log from its start. After `ended`, call `fetch` and `cleanUp` as needed.
/// Destroying this object leaves the job running.
class RemoteJob : public QObject
{
    Q_OBJECT

public:
    enum class FollowMode {
        Wait,  ///< Follow the job until it ends.
        Leave, ///< Read what the log has now, and let an unfinished job run on.
    };
    using Next = std::function<void()>;

    /// `queue` and `reader` must outlive this object.
    RemoteJob(Queue& queue, requests::JobFolder folder, LogReader& reader, QObject* parent = nullptr);

    /// Calls `next` once the machine answers. Otherwise the job ends, and nothing has been made there.
    void logIn(Next next);
    /// Writes the script and the files into a new folder, submits the script, and follows it. What the script prints is
    /// the log. A submission that times out is never repeated, since the scheduler may have queued the job.
    void submit(const QString& script, const QList<SourceFile>& files, FollowMode followMode);
    void follow(FollowMode followMode);
    /// Reads the log soon, because the job has been given something to do.
    void hurry();
    /// Stops the job. `ended` follows within `Deadlines::cancelling`, unless it has been emitted already.
    void cancel();
    /// Stops following at once, without `ended`.
    void abandon();
    /// Does what `fetchFile` does, but fails instead of logging in again after a lost connection.
    void fetch(const FileToFetch& file, const FetchHandler& handler);
    /// Removes the folder, and calls `next` whether or not that has worked.
    void cleanUp(Next next);

    /// Returns the scheduler's id for the first submission (0) or the second (1), or an empty string.
    QString schedulerId(qsizetype submission) const { return m_ids.value(submission); }
    /// Returns what the job is waiting for, such as "job 12 is queued (Priority)". It is empty while the job runs.
    QString status() const;
    /// Adds a line about this job to Faultline's own log.
    void record(const QString& event) const;

signals:
    /// `status` may have changed.
    void changed();
    /// Reports something that could not be done, though the job has not failed.
    void notice(const QString& message);
    /// This is emitted at most once.
    void ended(const faultline::JobEnding& ending);

private:
    enum class Phase { New, Submitting, Following, Ended };

    /// One read of the folder, with what was known before the read began.
    struct Poll {
        QString id;
        std::optional<QueueState> state;
        bool afterStop = false; ///< The scheduler had accepted the request to stop the job.
        requests::FolderState folder;
        bool hasMore = false; ///< The read did not reach the end of the log.

        bool lacksOtherNode() const { return folder.submissions.size() > 1 && state && state->lacksNodes; }
    };

    /// The request to the scheduler to stop a submission.
    struct Stop {
        QString id; ///< It is empty until the request has been sent.
        bool accepted = false;
        bool logIsRead = false; ///< The reader has taken the whole log since the request was accepted.
        QString error;
    };

    void ask(RequestKind kind, const QString& script, std::function<void(const Connection::Reply&)> next);
    void sendSubmission(const QString& script);
    void handleSubmission(const Connection::Reply& reply);
    void submitOnOtherNode(const QString& avoidedNode);
    void awaitFirstJob(const Poll& poll);
    void handleFullQueue(const Poll& poll);

    void startPoll();
    void pollNow();
    void pollLater(bool soon);
    void handlePoll(Poll poll, const Connection::Reply& reply);
    void handleReadTimeout(const Connection::Reply& reply);
    void noteIds(const requests::FolderState& folder);
    void noteQueueChange();
    void handleProgress(const Poll& poll);
    void handleUnfinished(const Poll& poll);
    void withdrawOrWait(const Poll& poll);
    void handleMissingId(const Poll& poll);
    void handleQueueEnd(const Poll& poll);

    void advanceCancelling();
    void withdrawSubmission();
    void sendStop();
    void handleCancelDeadline();
    bool isStopping() const { return !m_stop.id.isEmpty() && m_stop.error.isEmpty(); }

    void endUnfinished(const QString& why, const QString& lastWords);
    void endUnconfirmed();
    void end(const JobEnding& ending);
    void finishCleanUp();

    const Machine& machine() const { return m_queue.machine(); }
    /// Returns the scheduler's id for the latest submission, or an empty string until it has given one.
    QString latestId() const { return m_ids.isEmpty() ? QString() : m_ids.last(); }

    Queue& m_queue;
    requests::JobFolder m_folder;
    LogReader& m_reader;
    Phase m_phase = Phase::New;
    FollowMode m_followMode = FollowMode::Wait;
    bool m_mayHaveFolder = false;
    QString m_connectionError;

    QStringList m_ids;         ///< The scheduler's id for each submission.
    QString m_submissionDoubt; ///< This says why it is unclear whether the latest submission reached the scheduler.
    bool m_triedOtherNode = false;
    std::optional<QDeadlineTimer> m_firstJobLeaves; ///< The second submission waits no longer than this.

    /// The wait for room in a queue that has refused the job.
    struct Hold {
        QString why;
        bool hasJustTried = false;
        qsizetype jobsAhead = -1; ///< This many of Faultline's other jobs were in the queue at the last try.
        QDeadlineTimer patience;
    } m_hold;

    QTimer m_pollTimer;
    qint64 m_logOffset = 0;
    LogProgress m_progress;
    std::optional<QueueState::Kind> m_recordedState;
    int m_readTimeouts = 0; ///< This counts the reads in a row that have timed out.
    /// This counts the reads that have found nothing new since the scheduler reported the end.
    int m_readsSinceEnd = 0;
    int m_readsWithoutId = 0;

    QTimer m_cancelTimer;
    bool m_cancelling = false;
    bool m_askedForId = false;
    bool m_isWithdrawn = false; ///< The job will end as soon as it starts.
    Stop m_stop;
    QString m_lackOfNodes; ///< This says why the second submission was withdrawn.
    Next m_afterCleanUp;
};

} // namespace faultline
