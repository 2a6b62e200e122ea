#pragma once

#include "models/workspace/transfer/writeback.h"

#include <QObject>

namespace faultline {

class CurrentFinding;
class Notifier;
class OpenWorkspace;
class WorkspaceThread;

/// Plans what writing the user's edits into a checkout would change, and then writes exactly that.
class WriteBackPlanner : public QObject
{
    Q_OBJECT

public:
    /// It starts on the checkout of the current finding, once typed text is stored. The findings in `added` start
    /// ticked.
    WriteBackPlanner(WorkspaceThread& thread, OpenWorkspace& workspace, const CurrentFinding& current,
                     Notifier& notifier, const QStringList& added);

    const QStringList& checkouts() const { return m_checkouts; }
    const QString& checkout() const { return m_checkout; }
    /// Plans for this checkout or team folder, which need not be one that was imported.
    void choose(const QString& checkout);
    /// Plans again, with these of the workspace's own findings added.
    void add(const WriteBack::Additions& additions);
    const WriteBack::Additions& additions() const { return m_additions; }
    /// Returns true while `plan` is out of date.
    bool isPlanning() const { return m_isPlanning; }
    /// Returns the plan, which is empty while no folder is chosen.
    const Result<WriteBack>& plan() const { return m_plan; }
    /// Writes the plan. The outcome is reported even if this object has gone by then.
    void write();

signals:
    void changed();
    void finished();

private:
    void replan();
    void setPlan(const Result<WriteBack>& plan);

    WorkspaceThread& m_thread;
    Notifier& m_notifier;
    WriteBack::Additions m_firstAdditions;
    QStringList m_checkouts;
    QString m_checkout;
    WriteBack::Additions m_additions;
    Result<WriteBack> m_plan;
    bool m_isPlanning = true;
};

} // namespace faultline
