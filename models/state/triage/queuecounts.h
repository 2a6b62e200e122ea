#pragma once

#include <QHash>
#include <QTimer>

namespace faultline {

class FindingList;
class WorkspaceThread;

/// Counts the findings in each work queue and saved search.
///
/// It counts shortly after the list has changed, and one search at a time, so that nothing the user waits for has to
/// queue behind all of it.
class QueueCounts : public QObject
{
    Q_OBJECT

public:
    QueueCounts(WorkspaceThread& thread, FindingList& list);

    /// Returns nothing for a search that has not been counted yet.
    std::optional<qsizetype> countOf(const QString& query) const;

signals:
    void changed();

private:
    void countAll();
    void countNext();

    WorkspaceThread& m_thread;
    FindingList& m_list;
    QHash<QString, qsizetype> m_counts;
    QStringList m_waiting;
    bool m_isCounting = false;
    QTimer m_pause;
};

} // namespace faultline
