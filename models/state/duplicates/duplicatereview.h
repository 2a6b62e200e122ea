#pragma once

#include "models/domain/duplicates/likelyduplicates.h"
#include "models/workspace/edit/editguard.h"

#include <QDeadlineTimer>
#include <QObject>

namespace faultline {

class Editor;
class FindingList;
class Notifier;
class UndoHistory;
class WorkspaceThread;

/// Leads the user through the catalog's likely duplicates, one pair at a time. It works only while it is on screen.
class DuplicateReview : public QObject
{
    Q_OBJECT

public:
    /// The two findings of a pair, read in full.
    struct Sides {
        ShownPtr kept;
        ShownPtr duplicate;
        FindingPtr keptFinding;
        FindingPtr duplicateFinding;
        Likeness likeness;
    };

    /// After a decision, the next pair must be on screen for this long before it can be decided. Otherwise a double
    /// click or a bouncing key would decide a pair that nobody has seen.
    static constexpr std::chrono::milliseconds glance{300};

    DuplicateReview(WorkspaceThread& thread, EditGuard& guard, const FindingList& list, Editor& editor,
                    UndoHistory& undo, Notifier& notifier);

    void setOnScreen(bool onScreen);
    /// Returns false until the first search in this workspace has ended.
    bool hasSearched() const { return m_hasSearched; }
    const QList<DuplicatePair>& pairs() const { return m_pairs; }
    /// Returns the row of the chosen pair, or -1 if there is none.
    qsizetype chosenRow() const { return rowOf(m_chosen); }
    /// Returns the pair on display. It follows the chosen pair as soon as that is read.
    const std::optional<Sides>& sides() const { return m_sides; }

    void choose(qsizetype row);
    /// Chooses the pair of these findings, and adds it to the list if it is not there.
    void choose(const QString& oneId, const QString& otherId);
    void swapSides();
    /// These two decide the pair on display, and choose the next one.
    void markAsDuplicate();
    void markAsDistinct();
    /// Undoes or redoes a decision that was made here. For any other step, it emits `stepIsElsewhere`.
    void replay(EditKind kind);

signals:
    /// `pairs` or `chosenRow` has changed.
    void listChanged();
    void sidesChanged();

private:
    using Ids = std::pair<QString, QString>;

    qsizetype rowOf(const Ids& ids) const;
    bool showsChosen() const;
    void forget();
    void search();
    void takePairs(QList<DuplicatePair> pairs, const std::optional<DuplicatePair>& chosen);
    void readChosen();
    /// `field` is `SameAs` or `DistinctFrom`.
    void decide(Field field);
    void replayNext();

    WorkspaceThread& m_thread;
    EditGuard& m_guard;
    const FindingList& m_list;
    Editor& m_editor;
    UndoHistory& m_undo;
    Notifier& m_notifier;

    QList<DuplicatePair> m_pairs;
    Ids m_chosen;
    std::optional<Sides> m_sides;
    /// This maps each step that was made here, as its finding and field, to the findings that it was paired with.
    QMap<std::pair<QString, Field>, QStringList> m_decided;
    QMap<std::pair<QString, Field>, QStringList> m_undone;
    QList<EditKind> m_replays; ///< These wait until the workspace has said which step is next.
    QDeadlineTimer m_glance;
    int m_version = 0; ///< This rises whenever a search that is under way goes out of date.
    int m_readings = 0;
    bool m_onScreen = false;
    bool m_hasSearched = false;
    bool m_isOutdated = true;
    bool m_isSearching = false;
    bool m_hasMovedOn = false; ///< The chosen pair was chosen by a decision, and not by the user.
};

} // namespace faultline
