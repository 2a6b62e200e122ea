#include "models/state/triage/queuecounts.h"

#include "models/domain/workflow/queues.h"
#include "models/state/findinglist.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

QueueCounts::QueueCounts(WorkspaceThread& thread, FindingList& list) : m_thread(thread), m_list(list)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(150));
    m_pause.callOnTimeout(this, &QueueCounts::countAll);
    const auto schedule = [this] {
        // A small workspace is counted in less time than a frame takes.
        constexpr qsizetype mostCountedAtOnce = 200;
        if (m_list.all().size() <= mostCountedAtOnce) {
            countAll();
        } else if (!m_pause.isActive()) {
            m_pause.start();
        }
    };
    connect(&list, &FindingList::reloaded, this, schedule);
    connect(&list, &FindingList::savedSearchesChanged, this, schedule);
}

std::optional<qsizetype> QueueCounts::countOf(const QString& query) const
{
    return m_counts.contains(query) ? std::optional(m_counts.value(query)) : std::nullopt;
}

void QueueCounts::countAll()
{
    m_waiting << unreadQuery;
    std::ranges::transform(workQueues(), std::back_inserter(m_waiting), &WorkQueue::query);
    std::ranges::transform(m_list.savedSearches(), std::back_inserter(m_waiting), &SavedSearch::query);
    m_waiting.removeDuplicates();
    if (!m_isCounting) {
        countNext();
    }
}

void QueueCounts::countNext()
{
    m_isCounting = !m_waiting.isEmpty();
    if (!m_isCounting) {
        emit changed();
        return;
    }
    const QString query = m_waiting.takeFirst();
    m_thread.read(
        [query](Workspace& workspace) {
            return workspace.search(query).transform([](const Found& found) { return found.matches.size(); });
        },
        this,
        [this, query](const Result<qsizetype>& count) {
            if (count) {
                m_counts[query] = *count;
            } else {
                m_counts.remove(query); // The list reports why the workspace cannot be read.
            }
            countNext();
        });
}

} // namespace faultline
