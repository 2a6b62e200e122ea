#pragma once

#include "models/domain/tracking/ticketrow.h"

#include <QElapsedTimer>
#include <QObject>

namespace faultline {

class FindingList;
class Notifier;
class WorkspaceThread;

struct WorkspaceChanges;

/// Keeps the tickets of all findings up to date while they are on screen. It reads only findings that have tickets, and
/// reads one again only after it has changed. It does so in short steps, between which the worker serves other tasks.
class TicketList : public QObject
{
    Q_OBJECT

public:
    TicketList(WorkspaceThread& thread, FindingList& list, Notifier& notifier);

    void setOnScreen(bool onScreen);
    /// Returns true while findings are still to be read, so that `rows` may be incomplete or out of date.
    bool isLoading() const;
    QList<TicketRow> rows() const;

signals:
    void changed();

private:
    void follow(const WorkspaceChanges& changes);
    void readNext();
    void take(const QStringList& ids, const QList<TicketRow>& rows);

    WorkspaceThread& m_thread;
    FindingList& m_list;
    Notifier& m_notifier;
    QMap<QString, QList<TicketRow>> m_rowsByFinding;
    QSet<QString> m_wanted; ///< These findings may have tickets.
    QSet<QString> m_outdated;
    QDate m_day; ///< The rows were read on this day. A ticket's silence is counted up to it.
    QElapsedTimer m_sinceAnnounced;
    bool m_onScreen = false;
    bool m_isReading = false;
};

} // namespace faultline
