#include "models/state/transfer/waitingedits.h"

#include "models/workspace/workspacethread.h"

#include <numeric>

namespace faultline {

WaitingEdits::WaitingEdits(WorkspaceThread& thread, QObject* parent) : QObject(parent), m_thread(thread)
{
    constexpr int pauseMilliseconds = 300;
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, &WaitingEdits::recount);
    connect(&thread, &WorkspaceThread::changed, this, &WaitingEdits::follow);
}

int WaitingEdits::count() const
{
    return std::accumulate(m_counts.begin(), m_counts.end(), 0);
}

void WaitingEdits::follow(const WorkspaceChanges& changes)
{
    m_areAllOutdated = m_areAllOutdated || changes.everything;
    m_outdated.unite({changes.findings.begin(), changes.findings.end()});
    if (m_areAllOutdated || !m_outdated.isEmpty()) {
        m_pause.start();
    }
}

void WaitingEdits::recount()
{
    const QStringList outdated = std::exchange(m_outdated, {}).values();
    const auto ids = std::exchange(m_areAllOutdated, false) ? std::nullopt : std::optional(outdated);
    // A workspace that cannot be read is reported by the list, so a failure here only leaves the count as it was.
    m_thread.read([ids](Workspace& workspace) { return workspace.waitingEdits(ids); }, this,
                  [this, isOfAll = !ids](const Result<QHash<QString, int>>& counts) {
                      if (!counts) {
                          return;
                      }
                      if (isOfAll) {
                          m_counts.clear();
                      }
                      m_counts.insert(*counts);
                      emit changed();
                  });
}

} // namespace faultline
