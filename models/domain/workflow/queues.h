#pragma once

#include "models/domain/finding/query.h"

namespace faultline {

/// A search that Faultline offers by itself.
struct WorkQueue {
    QString name;
    QString query;
    QString meaning;
    QString whenEmpty;
    bool isRare = false; ///< The sidebar leaves it out while it is empty.
};

inline const QString inboxQuery = u"is:inbox"_s;
inline const QString verdictQuery = u"needs:verdict"_s;
inline const QString unreadQuery = u"is:unread"_s;

/// Returns the inbox, then all findings, and then the queues in the order of the work.
const QList<WorkQueue>& workQueues();

/// Returns a key by which the findings that matter most sort first: wrong answers that are regressions, other wrong
/// answers, other regressions and the rest. Within each group, the most exposed come first.
qint64 priorityKeyOf(const Summary& summary);
/// Returns a key by which the latest change sorts first.
qint64 recencyKeyOf(const Summary& summary);

enum class QueueOrder { None, Priority, Recency };
/// Returns the order that a search's filters call for.
QueueOrder orderCalledFor(const Query& query);

} // namespace faultline
