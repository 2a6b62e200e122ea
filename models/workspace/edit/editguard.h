#pragma once

#include "models/workspace/workspace.h"

#include <set>

namespace faultline {

/// Holds one finding as the user knows it: as it was on screen, with the user's own later edits laid over it. Any
/// thread may read its id, which never changes. Only the `EditGuard` that made it touches the rest.
struct ShownFinding {
    QString id;
    FindingPtr snapshot; ///< This is null for a finding that was only a row of the list.
    FindingFields values;
    QString revision;          ///< This is empty if the program may have changed since the row was drawn.
    QList<Field> unseenFields; ///< These were edited since the row was drawn.
};
using ShownPtr = std::shared_ptr<ShownFinding>;

struct EditOutcome {
    Result<> result;
    bool wasOutdated = false; ///< It was refused because the workspace did not hold what the user took it to.

    /// Returns true if the edit was valid and yet was not stored, so that the user may have gone on as if it had been.
    bool isUnexpectedFailure() const { return !result && (wasOutdated || result.error().retryable); }
};

struct ReplayOutcome {
    Result<std::optional<UndoStep>> result;
    std::optional<UndoStep> unseen; ///< This is the step that was refused, which the error message names.
};

/// Applies a window's edits, undos and redos to what its user had on screen, or refuses them with the reason.
///
/// A snapshot is always a little behind the workspace. What the user has done since does not count as a change, so a
/// verdict, its reason and an undo can follow each other at once. Whatever else has happened does: another process's
/// edit, an import, a merge, a new run. All calls must come from the thread that has the workspace.
class EditGuard
{
public:
    /// Starts guarding a workspace. The steps that are already in it can be undone without confirmation.
    Result<> start(Workspace& workspace);
    /// Notes a snapshot that has just been read for display.
    ShownPtr show(const FindingPtr& finding);
    /// Notes the findings of a list that was read at `listed`. The result serves for the next edit only.
    Result<QList<ShownPtr>> showListed(Workspace& workspace, const QStringList& ids, journal::Position listed);
    /// Notes that the user has seen which step is next to be undone or redone. It does nothing if that has changed.
    /// `step` is 0 if the user has seen that there is none.
    Result<> showStep(Workspace& workspace, EditKind kind, qint64 step);

    /// Applies the edit, unless its premises have changed since they were shown. A finding that is not among `shown` is
    /// edited without a check.
    EditOutcome edit(Workspace& workspace, const QStringList& ids, const Edit& edit, const QList<ShownPtr>& shown);
    /// Undoes or redoes a step. `knownRefusals` counts the unexpected failures that the user knew of when asking.
    ReplayOutcome replay(Workspace& workspace, EditKind kind, int knownRefusals);
    /// These two let a reason be edited again, after the user has given up a decision that could not be stored.
    void forgetUnstoredChoice(const QString& id, Field field) { m_unstoredChoices.erase({id, field}); }
    void forgetUnstoredChoices() { m_unstoredChoices.clear(); }

private:
    struct OwnChange {
        QString id;
        FindingFields before;
        FindingFields after;
        QString revisionBefore;
        QString revisionAfter;
    };

    EditOutcome editIfAsShown(Workspace& workspace, const QStringList& ids, const Edit& edit,
                              const QList<ShownPtr>& shown);
    void noteChoice(const QStringList& ids, Field field, const Result<>& result);
    QList<ShownPtr> stillShown();
    void follow(const QList<OwnChange>& changes);
    QList<qint64>& knownSteps(EditKind kind) { return kind == EditKind::Undo ? m_undoable : m_redoable; }

    QList<std::weak_ptr<ShownFinding>> m_shown;
    QList<qint64> m_undoable; ///< These are the steps that the user knows of. The one that they expect next comes last.
    QList<qint64> m_redoable;
    /// The workspace could not take these findings' decisions. Their reasons are refused until they are chosen again.
    std::set<std::pair<QString, Field>> m_unstoredChoices;
    int m_refusals = 0; ///< Counts the edits that failed unexpectedly, without their retries.
};

} // namespace faultline
