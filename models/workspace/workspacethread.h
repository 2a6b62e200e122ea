#pragma once

#include "models/workspace/workspace.h"

#include <QPointer>
#include <QThread>
#include <QThreadPool>
#include <QTimer>

namespace faultline {

/// Runs a `Workspace` on a thread of its own. Tasks run in the order given, and their results come back in that order
/// on the caller's thread. A handler is skipped if its context has gone; the task itself always runs, even at exit.
class WorkspaceThread : public QObject
{
    Q_OBJECT

public:
    explicit WorkspaceThread(QObject* parent = nullptr);
    ~WorkspaceThread() override;

    using Preparation = std::function<Result<>(Workspace&)>;
    /// Opens a workspace. If one is already open, tasks go to it until `leaving` is emitted, however long the opening
    /// takes. If the opening fails, the old workspace stays open.
    void open(const QString& path, Workspace::Missing missing, QObject* context,
              const std::function<void(Result<>)>& handler, const Preparation& prepare = {});
    /// Returns the workspace's path, which is empty until one is open.
    const QString& path() const { return m_path; }
    Storage storage() const { return m_storage; }
    bool isIdle() const { return m_pending == 0 && m_pendingAside == 0; }
    /// Returns true while a snapshot that arrives may be older than something that was asked for.
    bool hasWritesPending() const { return m_pendingWrites > 0; }

    /// Queues `task`, which takes the `Workspace` and returns a `Result`. `handler` receives that result.
    template <class Task, class Handler>
    void read(Task task, QObject* context, Handler handler)
    {
        using Outcome = std::invoke_result_t<Task, Workspace&>;
        work(
            [this, task = std::move(task)]() -> Outcome {
                return m_workspace ? task(*m_workspace) : Outcome(fail(u"No workspace is open."_s));
            },
            context, std::move(handler));
    }

    /// Does the same as `read`, and then emits `changed`.
    template <class Task, class Handler>
    void write(Task task, QObject* context, Handler handler)
    {
        read(std::move(task), context, std::move(handler));
        announceWrite();
    }

    using ResultsHandler = std::function<void(const Result<SuiteResultsPtr>&)>;
    /// Reads the suites' results. That is done in short steps, so later tasks do not wait for it and may be answered
    /// first. The results belong to the workspace that is open when they arrive, and have every write that was asked
    /// for before this call. Calls are answered in the order in which they were made.
    void readResults(QObject* context, ResultsHandler handler);

    /// Calls `handler` once the worker has answered every task, and every task that those answers asked for in turn. It
    /// does not wait for work that runs aside, such as the reading of an import.
    void whenAnswered(QObject* context, std::function<void()> handler);
    /// Does the same, but also waits for the work that runs aside.
    void whenIdle(QObject* context, std::function<void()> handler);

    /// Queues other work that must not block the caller's thread, such as reading a file.
    template <class Task, class Handler>
    void work(Task task, QObject* context, Handler handler)
    {
        auto outcome = std::make_shared<std::invoke_result_t<Task>>();
        post([outcome, task = std::move(task)] { *outcome = task(); }, context,
             [outcome, handler = std::move(handler)] { handler(*outcome); });
    }

    enum class Priority {
        Awaited,
        Idle, ///< The task gets no processor time while anything else on the machine wants it.
    };
    /// Runs work that needs no workspace in a thread pool, so that no other task waits for it. Its result may arrive
    /// before those of earlier tasks.
    template <class Task, class Handler>
    void workAside(Task task, QObject* context, Handler handler, Priority priority = Priority::Awaited)
    {
        auto outcome = std::make_shared<std::invoke_result_t<Task>>();
        (priority == Priority::Awaited ? m_aside : m_idle)
            .start(answered(
                m_pendingAside, [outcome, task = std::move(task)] { *outcome = task(); }, context,
                [outcome, handler = std::move(handler)] { handler(*outcome); }));
    }

signals:
    /// This is emitted at the last moment at which the open workspace can be given a task.
    void leaving();
    /// This is emitted when `storage` may have changed.
    void storageChanged();
    /// This is emitted when another workspace has been opened. `changed` follows.
    void opened();
    /// This or another process has written to the workspace.
    void changed(const faultline::WorkspaceChanges& changes);
    /// This is emitted about once a second while idle, so that receivers can check other files for changes.
    void lookingOutside();

private:
    /// Returns a function that runs the task, and then has the handler called on this object's thread.
    std::function<void()> answered(int& pending, std::function<void()> task, QObject* context,
                                   std::function<void()> handler);
    void post(std::function<void()> task, QObject* context, std::function<void()> handler);
    void announceWrite();
    void lookForOutsideChanges();
    void beginLoadingResults();
    void continueLoadingResults(const std::shared_ptr<SuiteLoading>& loading, int generation);

    QThread m_thread;
    QObject m_receiver;
    QThreadPool m_aside;
    QThreadPool m_idle;
    std::optional<Workspace> m_workspace; ///< Only tasks may touch this.
    QString m_path;
    Storage m_storage = Storage::Local;
    QTimer m_outsideTimer;
    QList<std::function<void()>> m_answeredHandlers;
    QList<std::function<void()>> m_idleHandlers;
    QList<ResultsHandler> m_servedByLoading; ///< It is empty unless results are being loaded.
    QList<ResultsHandler> m_awaitingLoading; ///< These came after that loading began, so they need the next one.
    int m_generation = 0;                    ///< This counts the workspaces that have been opened.
    int m_pending = 0;
    int m_pendingAside = 0;
    int m_pendingWrites = 0;
    WorkspaceChanges m_unannounced; ///< The changes are collected here until the last pending write is done.
};

} // namespace faultline
