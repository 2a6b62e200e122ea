#pragma once

#include "models/workspace/workspacethread.h"

#include <QDeadlineTimer>

namespace faultline {

/// The window's imports: their progress, and a watch on the checkouts that they have read.
class Imports : public QObject
{
    Q_OBJECT

public:
    explicit Imports(WorkspaceThread& workspaceThread);
    /// Cancels, so that closing does not wait.
    ~Imports() override;

    void start(const QStringList& paths);
    /// Reads what has changed in each checkout that the workspace follows.
    void refresh();
    void cancel();

    bool isRunning() const { return !m_running.isEmpty(); }
    int percent() const { return isRunning() ? m_running.first()->percent() : 0; }

    /// By checkout, the files that have changed since it was read.
    const QMap<QString, QStringList>& changedFiles() const { return m_changedFiles; }

signals:
    /// `isRunning` or `changedFiles` is different.
    void changed();
    void finished(const faultline::ImportOutcome& report);
    void cancelled();
    void failed(const QString& message);

private:
    void run(std::function<Result<Inputs>(Workspace&, const Progress&)> inputs);
    void look();
    void showChanges(const QMap<QString, QStringList>& files);

    WorkspaceThread& m_workspaceThread;
    QList<std::shared_ptr<Progress>> m_running;

    QMap<QString, QStringList> m_changedFiles;
    QDeadlineTimer m_nextLook;
};

} // namespace faultline
