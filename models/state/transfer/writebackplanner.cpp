#include "models/state/transfer/writebackplanner.h"

#include "models/state/currentfinding.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

WriteBackPlanner::WriteBackPlanner(WorkspaceThread& thread, OpenWorkspace& workspace, const CurrentFinding& current,
                                   Notifier& notifier, const QStringList& added)
    : m_thread(thread), m_notifier(notifier), m_firstAdditions{added.isEmpty() ? std::nullopt : std::optional(added)}
{
    workspace.flushEdits();
    thread.read([](Workspace& opened) { return opened.checkouts(); }, this,
                [this, &current](const Result<QList<FollowedCheckout>>& followed) {
                    for (const FollowedCheckout& each : followed.value_or(QList<FollowedCheckout>())) {
                        const bool isShown = current.finding() && current.finding()->origin.path == each.path;
                        m_checkouts.insert(isShown ? 0 : m_checkouts.size(), each.path);
                    }
                    if (m_checkouts.isEmpty()) {
                        setPlan(WriteBack());
                    } else {
                        choose(m_checkouts.constFirst());
                    }
                });
}

void WriteBackPlanner::choose(const QString& checkout)
{
    m_checkout = checkout;
    if (!m_checkouts.contains(m_checkout)) {
        m_checkouts.prepend(m_checkout);
    }
    m_additions = m_firstAdditions;
    m_plan = WriteBack();
    replan();
}

void WriteBackPlanner::add(const WriteBack::Additions& additions)
{
    m_additions = additions;
    replan();
}

void WriteBackPlanner::replan()
{
    m_isPlanning = true;
    emit changed();
    m_thread.read(
        [path = m_checkout, added = m_additions](Workspace& workspace) { return workspace.planWriteBack(path, added); },
        this,
        [this, path = m_checkout, added = m_additions](const Result<WriteBack>& planned) {
            if (path == m_checkout && added == m_additions) {
                setPlan(planned);
            }
        });
}

void WriteBackPlanner::write()
{
    const WriteBack planned = m_plan.value_or(WriteBack());
    m_thread.write([planned](Workspace& workspace) { return workspace.writeBack(planned); }, &m_notifier,
                   [&notifier = m_notifier, planned](const Result<QStringList>& warnings) {
                       constexpr qsizetype mostShown = 3;
                       notifier.reportOutcome(
                           warnings.transform([&](const QStringList&) { return planned.summary(); }));
                       if (warnings && !warnings->isEmpty()) {
                           notifier.showNotice(warnings->mid(0, mostShown).join(u'\n'));
                       }
                   });
    m_thread.work([] { return true; }, this,
                  [this](bool) { emit finished(); }); // It is answered right after the write.
}

void WriteBackPlanner::setPlan(const Result<WriteBack>& plan)
{
    m_plan = plan;
    m_isPlanning = false;
    emit changed();
}

} // namespace faultline
