#pragma once

#include "models/domain/duplicates/likelyduplicates.h"
#include "models/domain/finding/summary.h"

#include <QObject>
#include <QTimer>

namespace faultline {

class CurrentFinding;
class FindingList;
class WorkspaceThread;

/// Looks for findings that may be duplicates of the current one.
class SimilarFindings : public QObject
{
    Q_OBJECT

public:
    SimilarFindings(WorkspaceThread& thread, const FindingList& list, const CurrentFinding& current);

    /// Returns the likely duplicates, the likeliest first, or nothing while the search for them has not ended.
    const std::optional<QList<LikelyDuplicate>>& likely() const { return m_likely; }
    /// While the result is not on screen, a search waits a moment, in case the user is only passing through.
    void setOnScreen(bool onScreen);

signals:
    void changed();

private:
    void schedule();
    void search();

    WorkspaceThread& m_thread;
    const FindingList& m_list;
    const CurrentFinding& m_current;
    QString m_id;
    std::optional<QList<LikelyDuplicate>> m_likely;
    QTimer m_pause;
    int m_searches = 0;
    bool m_onScreen = false;
};

} // namespace faultline
