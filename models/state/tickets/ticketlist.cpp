#include "models/state/tickets/ticketlist.h"

#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/workspace/ticketlisting.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

TicketList::TicketList(WorkspaceThread& thread, FindingList& list, Notifier& notifier)
    : m_thread(thread), m_list(list), m_notifier(notifier)
{
    connect(&list, &FindingList::reloaded, this, &TicketList::follow);
    connect(&thread, &WorkspaceThread::opened, this, [this] {
        m_rowsByFinding.clear();
        m_wanted.clear();
        m_outdated.clear();
    });
}

void TicketList::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    follow({});
}

bool TicketList::isLoading() const
{
    return !m_list.hasLoaded() || m_isReading || !m_outdated.isEmpty();
}

QList<TicketRow> TicketList::rows() const
{
    QList<TicketRow> all;
    for (const QList<TicketRow>& rows : m_rowsByFinding) {
        all << rows;
    }
    return all;
}

void TicketList::follow(const WorkspaceChanges& changes)
{
    if (changes.everything || std::exchange(m_day, QDate::currentDate()) != m_day) {
        m_outdated = m_wanted;
    }
    m_outdated |= QSet(changes.findings.begin(), changes.findings.end());
    if (!m_onScreen) {
        return;
    }
    QSet<QString> wanted;
    for (const Summary& summary : m_list.all()) {
        if (mayHaveTickets(summary)) {
            wanted << summary.id;
        }
    }
    m_outdated = (m_outdated & wanted) | (wanted - m_wanted);
    m_wanted = wanted;
    m_rowsByFinding.removeIf([this](const auto& entry) { return !m_wanted.contains(entry.key()); });
    m_sinceAnnounced.start();
    readNext();
    emit changed();
}

void TicketList::readNext()
{
    constexpr qsizetype findingsPerStep = 25;
    if (m_isReading || !m_onScreen || m_outdated.isEmpty()) {
        return;
    }
    const QStringList ids(m_outdated.cbegin(),
                          std::next(m_outdated.cbegin(), std::min(findingsPerStep, m_outdated.size())));
    for (const QString& id : ids) {
        m_outdated.remove(id);
    }
    m_isReading = true;
    m_thread.read([ids](Workspace& workspace) { return readTickets(workspace, ids); }, this,
                  [this, ids](const Result<QList<TicketRow>>& rows) {
                      m_isReading = false;
                      if (rows) {
                          take(ids, *rows);
                          return;
                      }
                      // What has not been read is tried again when the page is next shown.
                      m_wanted -= std::exchange(m_outdated, {}) | QSet(ids.begin(), ids.end());
                      m_notifier.showError(rows.error().message);
                      emit changed();
                  });
}

void TicketList::take(const QStringList& ids, const QList<TicketRow>& rows)
{
    constexpr qint64 millisecondsBetweenAnnouncements = 300;
    for (const QString& id : ids) {
        m_rowsByFinding.remove(id);
    }
    for (const TicketRow& row : rows) {
        if (m_wanted.contains(row.findingId)) {
            m_rowsByFinding[row.findingId] << row;
        }
    }
    readNext();
    if (!m_isReading || m_sinceAnnounced.hasExpired(millisecondsBetweenAnnouncements)) {
        m_sinceAnnounced.start();
        emit changed();
    }
}

} // namespace faultline
