#include "models/state/triage/inbox.h"

#include "models/domain/workflow/queues.h"
#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

Inbox::Inbox(WorkspaceThread& thread, FindingList& list, CurrentFinding& current, Notifier& notifier)
    : m_thread(thread), m_list(list), m_current(current), m_notifier(notifier)
{
    // A finding that only flashes by under a held arrow key has not been read.
    m_glance.setSingleShot(true);
    m_glance.setInterval(std::chrono::milliseconds(600));
    m_glance.callOnTimeout(this, &Inbox::markShownRead);
    connect(&current, &CurrentFinding::changed, this, &Inbox::follow);
    connect(&list, &FindingList::listed, this, &Inbox::follow);
    connect(&thread, &WorkspaceThread::leaving, &m_glance, &QTimer::stop);
}

void Inbox::setInSight(bool isInSight)
{
    m_isInSight = isInSight;
    if (isInSight && m_unreadUntil.isValid()) {
        m_glance.start();
    } else {
        m_glance.stop();
    }
}

void Inbox::follow()
{
    constexpr int secondsInOneBatch = 3600;
    const FindingPtr& finding = m_current.finding();
    if (std::exchange(m_id, finding ? finding->id() : QString()) != m_id) {
        m_unreadFrom = m_unreadUntil = {};
        m_staysUnread = false;
        m_glance.stop();
    }
    QList<NewsItem> items = finding ? finding->news : QList<NewsItem>();
    for (const NewsItem& item : std::as_const(items)) {
        if (!item.seen && (!m_unreadFrom.isValid() || item.when < m_unreadFrom)) {
            m_unreadFrom = item.when;
        }
    }
    if (!items.isEmpty() && m_unreadFrom.isValid() && !m_staysUnread && items.first().when != m_unreadUntil) {
        m_unreadUntil = items.first().when;
        setInSight(m_isInSight);
    }
    QDateTime from = m_unreadFrom;
    if (!from.isValid() && !items.isEmpty() &&
        orderCalledFor(Query::parse(m_list.listedQuery())) == QueueOrder::Recency) {
        from = items.first().when.addSecs(-secondsInOneBatch);
    }
    items.removeIf([&](const NewsItem& item) { return !from.isValid() || item.when < from; });
    if (std::exchange(m_shown, items) != items) {
        emit changed();
    }
}

void Inbox::markShownRead()
{
    if (m_thread.storage() == Storage::ReadOnly || m_staysUnread) {
        return;
    }
    // If this fails, the finding merely stays unread.
    m_thread.write([id = m_id, until = m_unreadUntil](Workspace& workspace) { return workspace.markSeen({id}, until); },
                   this, [](const Result<>&) {});
}

void Inbox::markRead(const QStringList& ids)
{
    // News that has arrived since the list was drawn stays unread.
    QDateTime latest = QDateTime::fromMSecsSinceEpoch(0);
    for (const Summary& summary : m_list.all()) {
        latest = summary.changed.isValid() ? std::max(latest, summary.changed) : latest;
    }
    m_thread.write([ids, latest](Workspace& workspace) { return workspace.markSeen(ids, latest); }, this,
                   m_notifier.reporter());
}

void Inbox::markUnread(const QStringList& ids)
{
    m_staysUnread = m_staysUnread || ids.contains(m_id);
    m_thread.write([ids](Workspace& workspace) { return workspace.markUnseen(ids); }, this, m_notifier.reporter());
}

} // namespace faultline
