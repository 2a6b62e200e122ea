#include "models/state/undohistory.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

QString replayIsElsewhere(EditKind kind)
{
    return u"That would change a finding that is not on this page. Go to Triage (F6) to %1 it."_s.arg(keyOf(kind));
}

UndoHistory::UndoHistory(WorkspaceThread& thread, EditGuard& guard, CurrentFinding& current, Editor& editor,
                         Notifier& notifier)
    : m_thread(thread), m_guard(guard), m_current(current), m_editor(editor), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::opened, this, [this, &guard] {
        m_thread.read([&guard](Workspace& workspace) { return guard.start(workspace); }, this, m_notifier.reporter());
    });
    connect(&thread, &WorkspaceThread::changed, this, &UndoHistory::follow);
    connect(&current, &CurrentFinding::stepShown, this, &UndoHistory::noteStepShown);
    connect(&editor, &Editor::editing, this, &UndoHistory::aboutToChange);
}

void UndoHistory::follow(const WorkspaceChanges& changes)
{
    if (!changes.decisions) {
        return;
    }
    m_thread.read([](Workspace& workspace) { return workspace.undoState(); }, this,
                  [this](const Result<UndoState>& state) {
                      m_notifier.report(state.transform([this](const UndoState& read) {
                          m_state = read;
                          emit changed();
                      }));
                  });
}

void UndoHistory::replay(EditKind kind)
{
    m_editor.flushEdits();
    m_thread.write(
        [&guard = m_guard, kind, known = m_editor.knownRefusals()](Workspace& workspace) -> Result<ReplayOutcome> {
            return guard.replay(workspace, kind, known);
        },
        this,
        [this, kind](const Result<ReplayOutcome>& answer) {
            const ReplayOutcome outcome = answer ? *answer : ReplayOutcome{fail(answer)};
            if (!outcome.result) {
                m_notifier.showError(outcome.result.error().message);
                noteStepShown(kind, outcome.unseen.value_or(UndoStep()).id);
            } else if (const std::optional<UndoStep>& step = *outcome.result) {
                if (step->field == Field::Removed) {
                    m_current.revealOnceListed(step->findings.first());
                } else if (!step->findings.contains(m_current.selectedId())) {
                    m_current.select(step->findings.first()); // The search stays, and may well list it again.
                }
                m_notifier.showStatus(u"%1 the %2%3."_s.arg(
                    kind == EditKind::Undo ? u"Undid"_s : u"Redid"_s,
                    step->field == Field::Removed ? QString() : u"change to the "_s, step->label()));
            }
        });
    emit aboutToChange();
}

void UndoHistory::noteShown()
{
    for (const EditKind kind : {EditKind::Undo, EditKind::Redo}) {
        noteStepShown(kind, m_state.next(kind).value_or(UndoStep()).id);
    }
}

void UndoHistory::noteStepShown(EditKind kind, qint64 step)
{
    // If this fails, the worst that follows is one needless refusal.
    m_thread.read(
        [&guard = m_guard, kind, step](Workspace& workspace) { return guard.showStep(workspace, kind, step); }, this,
        [](const Result<>&) {});
}

} // namespace faultline
