#pragma once

#include "models/domain/finding/finding.h"
#include "models/store/sqlite/database.h"

/// The journal stores the triager's decisions and their history. Undo and redo work from it, so they survive a restart.
/// The caller holds a transaction.
namespace faultline::journal {

struct Change {
    QString finding;
    Field field = Field::Title;
    QString beforeText;
    QString afterText;
    std::optional<Decision> decision; ///< This is empty when the source's value is to be used.
};

QList<Decision> decisions(Database& database, const QString& finding);
QList<HistoryEntry> history(Database& database, const QString& finding);

/// Returns the merge conflicts that no later edit has resolved.
QList<MergeConflict> mergeConflicts(Database& database, const QString& finding);
QStringList findingsWithDecisions(Database& database);

/// Pairs a history entry with the decision that resulted from it. A merge compares these.
struct Entry {
    HistoryEntry history;
    std::optional<Decision> decision;
};

/// Returns the finding's entries, oldest first.
QList<Entry> entries(Database& database, const QString& finding);
/// Adds another workspace's entry to the history. It changes no value, and cannot be undone here.
void addEntry(Database& database, const QString& finding, const Entry& entry);
/// Takes over another workspace's decision, or its lack of one. Steps that would overwrite it can no longer be undone
/// or redone.
void adopt(Database& database, const QString& finding, Field field, const std::optional<Decision>& decision);
/// Returns the values of every merge conflict that was ever raised on the field, settled or not.
QList<FindingFields> raisedMergeConflicts(Database& database, const QString& finding, Field field);
/// Stores a merge conflict, unless the same one was raised before.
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

/// Holds the decisions on one field before and after one step. Each is empty where the source's value stood.
struct Transition {
    qint64 step = 0;
    std::optional<Decision> before;
    std::optional<Decision> after;
};
QList<Transition> transitions(Database& database, const QString& finding, Field field);

/// Identifies a moment in the workspace's history by the ids of its latest step and its latest imported record.
struct Position {
    qint64 step = 0;
    qint64 imported = 0;
};
Position position(Database& database);

/// Describes what has happened to one finding since a `Position`.
struct News {
    QList<std::pair<qint64, Field>> edits; ///< Each edit is a step's id and the field that it changed.
    bool imported = false;
};
News newsSince(Database& database, const QString& finding, Position position);

/// Describes a step that can be undone or redone.
struct Step {
    qint64 id = 0;
    QString author;
    QList<std::pair<QString, Field>> fields; ///< Each pair is a finding's id and one of its fields.
};
/// Returns the step that would be undone or redone now. `kind` is `Undo` or `Redo`.
std::optional<Step> pending(Database& database, EditKind kind);
/// Returns the ids of all steps that can be undone, or redone. The one whose turn is next comes last.
QList<qint64> replayable(Database& database, EditKind kind);
/// Undoes or redoes one step.
void replay(Database& database, EditKind kind, const QString& author);

} // namespace faultline::journal
