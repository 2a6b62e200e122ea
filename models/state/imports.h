#pragma once

#include "models/workspace/workspacethread.h"

#include <QDeadlineTimer>

namespace faultline {

/// Runs the window's imports, reports their progress, and watches the imported checkouts for changes.
class Imports : public QObject
{
    Q_OBJECT

public:
    explicit Imports(WorkspaceThread& workspaceThread);
    /// Cancels any import, so that closing the window does not wait for it.
    ~Imports() override;

    void start(const QStringList& paths);
    /// Reads what has changed in each checkout that the workspace follows.
    void refresh();
    void cancel();

    bool isRunning() const { return !m_running.isEmpty(); }
    /// Returns an error if a copy or an export that is made now would lack an import.
    Result<> checkNoneIsRunning() const;
    int percent() const { return isRunning() ? m_running.first().progress->percent() : 0; }

    /// Returns, for each checkout, the files that have changed since it was read.
    const QMap<QString, QStringList>& changedFiles() const { return m_changedFiles; }

signals:
    /// `isRunning` or `changedFiles` is different.
    void changed();
    void finished(const faultline::ImportOutcome& report);
    /// The workspace that was opened lacks rows, because these problems were found when it last read its checkouts.
    void damageRecalled(const QStringList& problems);
    void cancelled();
    void failed(const QString& message);

private:
    /// Describes one pending import. Each waits for the one before it, so that they are stored in the order of the
    /// requests.
    struct Task {
        QStringList paths; ///< It is empty for a refresh.
        std::shared_ptr<Progress> progress = std::make_shared<Progress>();
        QString workspace; ///< This is the path of the workspace that was open when its turn came.
    };

    // These are the steps of the first task, in order. Only `store` takes the write lock, and the two that read files
    // leave the workspace's thread free.
    void enqueue(const QStringList& paths);
    void begin();
    void readFiles();
    void readCheckoutsOf(const Inputs& inputs);
    void store(const Inputs& inputs);
    void end(const Result<ImportOutcome>& outcome);

    void look();
    void recallDamage(const QList<FollowedCheckout>& checkouts);
    void showChanges(const QMap<QString, QStringList>& files);

    WorkspaceThread& m_workspaceThread;
    QList<Task> m_running;

    QMap<QString, QStringList> m_changedFiles;
    QDeadlineTimer m_nextLook;
    bool m_isDamageTold = false; ///< The user is told once for each workspace, by the first look or an import.
};

} // namespace faultline
