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

/// Those that no later edit has settled.
QList<Rival> rivals(Database& database, const QString& finding);
QStringList findingsWithDecisions(Database& database);

/// An entry of the history with the decision that it left, which is what a merge compares.
struct Entry {
    HistoryEntry history;
    std::optional<Decision> decision;
};

/// Oldest first.
QList<Entry> entries(Database& database, const QString& finding);
/// Adds another workspace's entry to the history. It changes no value, and cannot be undone here.
void addEntry(Database& database, const QString& finding, const Entry& entry);
/// Another workspace's decision, or its lack of one. Steps that would undo or redo over it no longer can.
void adopt(Database& database, const QString& finding, Field field, const std::optional<Decision>& decision);
/// Does nothing for a rival that was raised before.
void addRival(Database& database, const QString& finding, const Rival& rival);

/// Applies the changes as one step. It extends the latest step if that has the same `burst`, unless this is empty.
void record(Database& database, const QList<Change>& changes, const QString& author, const QString& burst);

/// Drops a decision that the source has come to agree with. Undo can still bring back what the source said before.
void retire(Database& database, const QString& finding, const Decision& decision);

/// What undoing or redoing would change now. `kind` is `Undo` or `Redo`.
QList<std::pair<QString, Field>> pending(Database& database, EditKind kind);
/// Undoes or redoes one step.
void replay(Database& database, EditKind kind, const QString& author);

} // namespace faultline::journal
