// The part of Desk that edits, undoes and redoes. Each of these goes through its EditGuard.

#include "models/state/desk.h"

namespace faultline {

void Desk::edit(const Edit& edit)
{
    if (m_current) {
        flushEdits();
        editAsShown({m_shown}, edit, this, [this](const EditOutcome& outcome) { report(outcome.result); });
    }
}

void Desk::edit(const QStringList& ids, const Edit& edit, QObject* context, Done done)
{
    sendEdit(ids, m_shown ? QList{m_shown} : QList<ShownPtr>(), edit, context,
             [done = std::move(done)](const EditOutcome& outcome) { done(outcome.result); });
}

void Desk::editAsShown(const QList<ShownPtr>& shown, const Edit& edit, QObject* context, EditDone done)
{
    QStringList ids;
    for (const ShownPtr& each : shown) {
        ids << each->id;
    }
    sendEdit(ids, shown, edit, context, std::move(done));
}

void Desk::sendEdit(const QStringList& ids, const QList<ShownPtr>& shown, const Edit& edit, QObject* context,
                    EditDone done)
{
    m_workspaceThread.write(
        [this, ids, shown, edit](Workspace& workspace) -> Result<EditOutcome> {
            return m_guard.edit(workspace, ids, edit, shown);
        },
        this,
        [this, isRetry = edit.isRetry, context = QPointer(context),
         done = std::move(done)](const Result<EditOutcome>& answer) {
            const EditOutcome outcome = answer ? *answer : EditOutcome{fail(answer)};
            m_knownRefusals += outcome.wasOutdated && !isRetry ? 1 : 0;
            if (!context) {
                if (outcome.wasOutdated) {
                    report(outcome.result); // The dialog that would have said so is closed.
                }
                return;
            }
            if (outcome.result) {
                emit stored();
            }
            done(outcome);
        });
    emit editing();
}

void Desk::readListed(const QStringList& ids, QObject* context,
                      std::function<void(const Result<QList<ShownPtr>>&)> handler)
{
    flushEdits();
    m_workspaceThread.read(
        [this, ids, listed = m_listedAt, current = m_shown](Workspace& workspace) {
            return m_guard.showListed(workspace, ids, listed).transform([&](QList<ShownPtr> rows) {
                std::ranges::replace_if(
                    rows, [&](const ShownPtr& row) { return current && row->id == current->id; }, current);
                return rows;
            });
        },
        context, std::move(handler));
}

void Desk::replay(EditKind kind)
{
    flushEdits();
    m_workspaceThread.write(
        [this, kind, known = m_knownRefusals](Workspace& workspace) -> Result<ReplayOutcome> {
            return m_guard.replay(workspace, kind, known);
        },
        this,
        [this, kind](const Result<ReplayOutcome>& answer) {
            const ReplayOutcome outcome = answer ? *answer : ReplayOutcome{fail(answer)};
            if (!outcome.result) {
                emit failed(outcome.result.error().message);
                noteStepShown(kind, outcome.unseen);
            } else if (const std::optional<UndoStep>& step = *outcome.result) {
                if (!step->findings.contains(m_selected)) {
                    reveal(step->findings.first());
                }
                emit statusMessage(
                    u"%1 the change to the %2."_s.arg(kind == EditKind::Undo ? u"Undid"_s : u"Redid"_s, step->label()));
            }
        });
    emit editing();
}

void Desk::noteUndoStateShown()
{
    for (const EditKind kind : {EditKind::Undo, EditKind::Redo}) {
        noteStepShown(kind, m_undoState.next(kind));
    }
}

void Desk::noteStepShown(EditKind kind, const std::optional<UndoStep>& step)
{
    // If this fails, the worst that follows is one needless refusal.
    m_workspaceThread.read(
        [this, kind, id = step ? step->id : 0](Workspace& workspace) { return m_guard.showStep(workspace, kind, id); },
        this, [](const Result<>&) {});
}

} // namespace faultline
