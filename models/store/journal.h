#pragma once

#include "models/domain/finding.h"
#include "models/store/database.h"

/// The triager's decisions and how they came about. Undo and redo work from here, so they outlive the process. The
/// caller holds a transaction.
namespace faultline::journal {

struct Change {
    QString finding;
    Field field = Field::Title;
    QString beforeText;
    QString afterText;
    std::optional<Decision> decision; ///< Nothing when the source's value is to stand.
};

QList<Decision> decisions(Database& database, const QString& finding);
QList<HistoryEntry> history(Database& database, const QString& finding);

/// Applies the changes as one step. It extends the latest step if that has the same `burst`, unless this is empty.
void record(Database& database, const QList<Change>& changes, const QString& author, const QString& burst);

/// Drops a decision that the source has come to agree with. The history keeps the edit.
void retire(Database& database, const QString& finding, Field field);

/// What undoing or redoing would change now. `kind` is `Undo` or `Redo`.
QList<std::pair<QString, Field>> pending(Database& database, EditKind kind);
/// Undoes or redoes one step.
void replay(Database& database, EditKind kind, const QString& author);

} // namespace faultline::journal
