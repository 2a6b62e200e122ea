#include "models/state/triage/similarfindings.h"

#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

SimilarFindings::SimilarFindings(WorkspaceThread& thread, const FindingList& list, const CurrentFinding& current)
    : m_thread(thread), m_list(list), m_current(current)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(250));
    m_pause.callOnTimeout(this, &SimilarFindings::search);
    connect(&current, &CurrentFinding::changed, this, &SimilarFindings::schedule);
    // New runs of another finding can make it similar. After a decision, the current finding changes anyway.
    connect(&list, &FindingList::reloaded, this, [this](const WorkspaceChanges& changes) {
        if (!changes.decisions) {
            schedule();
        }
    });
}

void SimilarFindings::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    if (onScreen && m_pause.isActive()) {
        search();
    }
}

void SimilarFindings::schedule()
{
    const QString id = m_current.finding() ? m_current.finding()->id() : QString();
    ++m_searches;
    if (std::exchange(m_id, id) != id && m_likely) {
        m_likely.reset();
        emit changed();
    }
    if (m_onScreen) {
        search();
    } else {
        m_pause.start();
    }
}

void SimilarFindings::search()
{
    m_pause.stop();
    if (const FindingPtr finding = m_current.finding()) {
        m_thread.workAside([finding, all = m_list.all()] { return likelyDuplicates(summarise(*finding), all); }, this,
                           [this, number = m_searches](const QList<LikelyDuplicate>& likely) {
                               if (number == m_searches) {
                                   m_likely = likely;
                                   emit changed();
                               }
                           });
    }
}

} // namespace faultline
