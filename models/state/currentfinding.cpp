#include "models/state/currentfinding.h"

#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

struct Selection {
    UndoState undoState;
    FindingPtr finding;
    ShownPtr shown;
};

/// Reads the undo state first, so that the finding shows all that those steps did.
Result<Selection> selectionOf(Workspace& workspace, const QString& id, EditGuard& guard)
{
    return workspace.undoState().and_then([&](const UndoState& undoState) {
        return workspace.finding(id).transform(
            [&](const FindingPtr& finding) { return Selection{undoState, finding, guard.show(finding)}; });
    });
}

} // namespace

CurrentFinding::CurrentFinding(WorkspaceThread& thread, EditGuard& guard, OpenWorkspace& workspace, FindingList& list,
                               Notifier& notifier)
    : m_thread(thread), m_guard(guard), m_workspace(workspace), m_list(list), m_notifier(notifier)
{
    connect(&list, &FindingList::reloaded, this, &CurrentFinding::follow);
    connect(&list, &FindingList::settled, this, &CurrentFinding::selectFirstIfHidden);
    connect(&workspace, &OpenWorkspace::switched, this, [this](const Selected& selected) {
        m_selected = selected.id;
        show(nullptr, nullptr);
        if (m_list.query() != selected.query) {
            m_list.restore(selected.query);
        }
    });
}

bool CurrentFinding::showsSelection() const
{
    return m_list.isSettled() && m_finding && m_finding->id() == m_selected;
}

void CurrentFinding::select(const QString& id)
{
    if (m_finding && id != m_finding->id()) {
        m_workspace.flushEdits();
    }
    m_selected = id;
    if (id.isEmpty()) {
        show(nullptr, nullptr);
        return;
    }
    m_thread.read([&guard = m_guard, id](Workspace& workspace) { return selectionOf(workspace, id, guard); }, this,
                  [this, id](const Result<Selection>& selection) {
                      if (id != m_selected) {
                          return;
                      }
                      if (!selection) {
                          m_notifier.showError(selection.error().message);
                          if (isBehind()) {
                              show(nullptr, nullptr); // An edit would otherwise go to the finding before.
                          }
                          return;
                      }
                      for (const EditKind kind : {EditKind::Undo, EditKind::Redo}) {
                          const std::optional<UndoStep>& step = selection->undoState.next(kind);
                          if (step && step->findings.contains(id)) {
                              emit stepShown(kind, step->id);
                          }
                      }
                      show(selection->finding, selection->shown);
                  });
    emit selecting();
}

void CurrentFinding::reveal(const QString& id)
{
    m_list.stopTyping();
    select(id);
    if (!m_list.isListed(id)) {
        m_list.restore({});
    }
}

void CurrentFinding::selectFirstIfHidden()
{
    m_list.stopTyping();
    if (m_list.isSettled() && m_list.model().rowCount() > 0 && !m_list.isListed(m_selected)) {
        select(m_list.model().at(0).id);
    }
}

void CurrentFinding::follow(const WorkspaceChanges& changes)
{
    if (const QString awaited = std::exchange(m_awaited, {}); !awaited.isEmpty() && m_list.contains(awaited)) {
        reveal(awaited);
    } else if (!m_list.contains(m_selected)) {
        // Even if the search finds nothing, the page needs a finding to show.
        select(m_list.model().rowCount() > 0 ? m_list.model().at(0).id : m_list.all().value(0).id);
    } else if (dependsOn(changes)) {
        select(m_selected);
    }
}

/// Any decision counts, because one on another finding can make that a duplicate of this one. New runs count only for
/// this finding and for its duplicates, whose results its ticket quotes.
bool CurrentFinding::dependsOn(const WorkspaceChanges& changes) const
{
    return changes.decisions || std::ranges::any_of(changes.findings, [this](const QString& id) {
               return id == m_selected || (m_finding && m_finding->members.contains(id));
           });
}

void CurrentFinding::show(const FindingPtr& finding, const ShownPtr& shown)
{
    m_finding = finding;
    m_shown = shown;
    emit changed();
}

} // namespace faultline
