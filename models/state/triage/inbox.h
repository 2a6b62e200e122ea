#pragma once

#include "models/domain/finding/finding.h"

#include <QTimer>

namespace faultline {

class CurrentFinding;
class FindingList;
class Notifier;
class WorkspaceThread;

/// Says what is new in the finding on display, and marks it as read once it has been in sight for a moment.
class Inbox : public QObject
{
    Q_OBJECT

public:
    Inbox(WorkspaceThread& thread, FindingList& list, CurrentFinding& current, Notifier& notifier);

    /// Returns the items that were unread during this visit to the finding, the newest first. In the inbox, a finding
    /// that has been read gives its latest items.
    const QList<NewsItem>& shownNews() const { return m_shown; }
    /// Says whether the user can see the finding on display.
    void setInSight(bool isInSight);

    void markRead(const QStringList& ids);
    void markUnread(const QStringList& ids);

signals:
    void changed();

private:
    void follow();
    void markShownRead();

    WorkspaceThread& m_thread;
    FindingList& m_list;
    CurrentFinding& m_current;
    Notifier& m_notifier;
    QString m_id;
    QList<NewsItem> m_shown;
    QDateTime m_unreadFrom;  ///< The oldest item that was unread during this visit has this time.
    QDateTime m_unreadUntil; ///< The newest item that is still to be marked as read has this time.
    bool m_staysUnread = false;
    bool m_isInSight = false;
    QTimer m_glance;
};

} // namespace faultline
