#pragma once

#include "models/workspace/workspace.h"

#include <QPointer>
#include <QThread>
#include <QThreadPool>
#include <QTimer>

namespace faultline {

/// A `Workspace` on a thread of its own. Tasks run in the order given, and their results come back in that order on the
/// caller's thread. A handler is skipped if its context has gone; the task itself always runs, even at exit.
class WorkspaceThread : public QObject
{
    Q_OBJECT

public:
    explicit WorkspaceThread(QObject* parent = nullptr);
    ~WorkspaceThread() override;

    using Preparation = std::function<Result<>(Workspace&)>;
    /// If a workspace is open, tasks go to that until `leaving`, however long the opening takes. On failure it stays.
    void open(const QString& path, Workspace::Missing missing, QObject* context,
              const std::function<void(Result<>)>& handler, const Preparation& prepare = {});
    /// Empty until a workspace is open.
    const QString& path() const { return m_path; }
    Storage storage() const { return m_storage; }
    bool isIdle() const { return m_pending == 0; }
    /// True while a snapshot that arrives may be older than something that was asked for.
    bool hasWritesPending() const { return m_pendingWrites > 0; }

    /// `task` takes the `Workspace` and returns a `Result`, which `handler` receives.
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

    /// As `read`, and `changed` follows.
    template <class Task, class Handler>
    void write(Task task, QObject* context, Handler handler)
    {
        read(std::move(task), context, std::move(handler));
        announceWrite();
    }

    /// Calls `handler` once all that was asked for has been answered, and all that the answers asked for in turn.
    void whenIdle(QObject* context, std::function<void()> handler);

    /// For other work that must not block the caller's thread, such as reading a file.
    template <class Task, class Handler>
    void work(Task task, QObject* context, Handler handler)
    {
        auto outcome = std::make_shared<std::invoke_result_t<Task>>();
        post([outcome, task = std::move(task)] { *outcome = task(); }, context,
             [outcome, handler = std::move(handler)] { handler(*outcome); });
    }

    enum class Priority {
        Awaited,
        Idle, ///< It gets no processor while anything else on the machine wants one.
    };
    /// For work that needs no workspace, and that no other task should wait for. Its result may overtake theirs.
    template <class Task, class Handler>
    void workAside(Task task, QObject* context, Handler handler, Priority priority = Priority::Awaited)
    {
        auto outcome = std::make_shared<std::invoke_result_t<Task>>();
        (priority == Priority::Awaited ? m_aside : m_idle)
            .start(answered([outcome, task = std::move(task)] { *outcome = task(); }, context,
                            [outcome, handler = std::move(handler)] { handler(*outcome); }));
    }

signals:
    /// The last moment to give the open workspace a task.
    void leaving();
    /// `storage` may be different.
    void storageChanged();
    /// Another workspace is open now. `changed` follows.
    void opened();
    /// This or another process has written to the workspace.
    void changed(const faultline::WorkspaceChanges& changes);
    /// About once a second while idle: the moment to look at other files that may have changed.
    void lookingOutside();

private:
    /// The task, followed by a call of the handler on this object's thread.
    std::function<void()> answered(std::function<void()> task, QObject* context, std::function<void()> handler);
    void post(std::function<void()> task, QObject* context, std::function<void()> handler);
    void announceWrite();
    void lookForOutsideChanges();

    QThread m_thread;
    QObject m_receiver;
    QThreadPool m_aside;
    QThreadPool m_idle;
    std::optional<Workspace> m_workspace; ///< Touched by tasks alone.
    QString m_path;
    Storage m_storage = Storage::Local;
    QTimer m_outsideTimer;
    QList<std::function<void()>> m_idleHandlers;
    int m_pending = 0;
    int m_pendingWrites = 0;
    WorkspaceChanges m_unannounced; ///< The changes are collected here until the last pending write is done.
};

} // namespace faultline
