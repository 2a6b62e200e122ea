#pragma once

#include <QHash>
#include <QObject>
#include <QSet>
#include <QTimer>

namespace faultline {

class WorkspaceThread;
struct WorkspaceChanges;

/// Counts the edits that wait to be written back. After an edit it waits for a pause, and then looks only at the
/// findings that have changed.
class WaitingEdits : public QObject
{
    Q_OBJECT

public:
    WaitingEdits(WorkspaceThread& thread, QObject* parent);

    int count() const;

signals:
    void changed();

private:
    void follow(const WorkspaceChanges& changes);
    void recount();

    WorkspaceThread& m_thread;
    QTimer m_pause;
    QHash<QString, int> m_counts;
    QSet<QString> m_outdated;
    bool m_areAllOutdated = false;
};

} // namespace faultline
