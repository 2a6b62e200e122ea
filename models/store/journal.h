#pragma once

#include "models/domain/finding/finding.h"
#include "models/store/sqlite/database.h"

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
QList<MergeConflict> mergeConflicts(Database& database, const QString& finding);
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
/// Returns the values of every rival that was ever raised on the field, settled or not.
QList<FindingFields> raisedMergeConflicts(Database& database, const QString& finding, Field field);
/// Does nothing for a rival that was raised before.
void addMergeConflict(Database& database, const QString& finding, const MergeConflict& mergeConflict);

/// Applies the changes as one step. It extends the latest step if that has the same `burst`, unless this is empty.
/// Returns the step's id.
qint64 record(Database& database, const QList<Change>& changes, const QString& author, const QString& burst);

/// Drops a decision that the source has come to agree with. Undo can still bring back what the source said before.
void dropDecision(Database& database, const QString& finding, const Decision& decision);

/// Brings back a decision that was dropped, because the source has stopped agreeing with it. The field's steps can be
/// undone and redone as before.
void reinstate(Database& database, const QString& finding, const Decision& decision);
/// Returns the findings on which a decision was ever made, even if none stands now.
QStringList findingsEverDecided(Database& database);

/// The decisions on one field before and after one step. Each is nothing where the source's value stood.
struct Transition {
    qint64 step = 0;
    std::optional<Decision> before;
    std::optional<Decision> after;
};
QList<Transition> transitions(Database& database, const QString& finding, Field field);

/// A moment in the workspace's life, as the ids of its latest step and of its latest imported facts.
struct Position {
    qint64 step = 0;
    qint64 imported = 0;
};
Position position(Database& database);

/// What has happened to one finding since a `Position`.
struct News {
    QList<std::pair<qint64, Field>> edits; ///< Each has the id of its step.
    bool imported = false;
};
News newsSince(Database& database, const QString& finding, Position position);

/// A step that can be undone or redone.
struct Step {
    qint64 id = 0;
    QString author;
    QList<std::pair<QString, Field>> fields; ///< Each has the id of its finding.
};
/// Returns the step that would be undone or redone now. `kind` is `Undo` or `Redo`.
std::optional<Step> pending(Database& database, EditKind kind);
/// Returns the ids of all steps that can be undone, or redone. The one whose turn is next comes last.
QList<qint64> replayable(Database& database, EditKind kind);
/// Undoes or redoes one step.
void replay(Database& database, EditKind kind, const QString& author);

} // namespace faultline::journal
