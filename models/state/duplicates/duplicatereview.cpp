#include "models/state/duplicates/duplicatereview.h"

#include "models/domain/duplicates/mergeadvice.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/state/undohistory.h"
#include "models/workspace/edit/duplicateedits.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

void exchangeSides(DuplicateReview::Sides& sides)
{
    std::swap(sides.kept, sides.duplicate);
    std::swap(sides.keptFinding, sides.duplicateFinding);
}

} // namespace

DuplicateReview::DuplicateReview(WorkspaceThread& thread, EditGuard& guard, const FindingList& list, Editor& editor,
                                 UndoHistory& undo, Notifier& notifier)
    : m_thread(thread), m_guard(guard), m_list(list), m_editor(editor), m_undo(undo), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::opened, this, &DuplicateReview::forget);
    connect(&list, &FindingList::reloaded, this, [this] {
        ++m_version;
        m_isOutdated = true;
        search();
    });
}

void DuplicateReview::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    if (onScreen && m_isOutdated) {
        m_sides.reset(); // The pair may have been decided on another page.
        emit sidesChanged();
        search();
    }
}

qsizetype DuplicateReview::rowOf(const Ids& ids) const
{
    const auto found =
        std::ranges::find_if(m_pairs, [&](const DuplicatePair& pair) { return pair.isOf(ids.first, ids.second); });
    return found == m_pairs.end() ? -1 : found - m_pairs.begin();
}

bool DuplicateReview::showsChosen() const
{
    return m_sides &&
           std::minmax(m_sides->kept->id, m_sides->duplicate->id) == std::minmax(m_chosen.first, m_chosen.second);
}

void DuplicateReview::forget()
{
    ++m_version;
    m_hasSearched = false;
    m_pairs.clear();
    m_decided.clear();
    m_undone.clear();
    choose(-1);
}

void DuplicateReview::search()
{
    if (!m_onScreen || m_isSearching || !m_list.hasLoaded()) {
        return;
    }
    m_isSearching = true;
    m_thread.workAside(
        [all = m_list.all(), ids = m_chosen] {
            return std::pair(likelyPairs(all), undecidedPair(ids.first, ids.second, all));
        },
        this,
        [this, version = m_version, ids = m_chosen](const auto& found) {
            m_isSearching = false;
            if (version == m_version) {
                takePairs(found.first, ids == m_chosen ? found.second
                                                       : undecidedPair(m_chosen.first, m_chosen.second, m_list.all()));
            } else {
                // The list must first catch up with the writes that are under way.
                m_thread.whenAnswered(this, [this] { search(); });
            }
        });
}

/// The chosen pair stays for as long as it is undecided, even if the search no longer proposes it.
void DuplicateReview::takePairs(QList<DuplicatePair> pairs, const std::optional<DuplicatePair>& chosen)
{
    const qsizetype rowBefore = std::max<qsizetype>(0, chosenRow());
    m_pairs = std::move(pairs);
    m_hasSearched = true;
    m_isOutdated = false;
    if (chosen && chosenRow() < 0) {
        m_pairs.insert(std::min(rowBefore, m_pairs.size()), *chosen);
    }
    m_hasMovedOn = m_hasMovedOn || (!chosen && m_sides);
    choose(chosen ? chosenRow() : std::min(rowBefore, m_pairs.size() - 1));
}

void DuplicateReview::choose(qsizetype row)
{
    const DuplicatePair pair = m_pairs.value(row);
    m_chosen = {pair.kept.id, pair.duplicate.id};
    emit listChanged();
    readChosen();
}

void DuplicateReview::choose(const QString& oneId, const QString& otherId)
{
    m_chosen = {oneId, otherId};
    if (chosenRow() >= 0 && !m_isOutdated) {
        choose(chosenRow());
        return;
    }
    ++m_version;
    ++m_readings;
    m_isOutdated = true;
    m_thread.whenAnswered(this, [this] { search(); });
}

void DuplicateReview::readChosen()
{
    const int reading = ++m_readings;
    const qsizetype row = chosenRow();
    if (row < 0) {
        m_sides.reset();
        emit sidesChanged();
        return;
    }
    m_thread.read(
        [&guard = m_guard, pair = m_pairs.at(row)](Workspace& workspace) -> Result<Sides> {
            const Result<FindingPtr> kept = workspace.finding(pair.kept.id);
            const Result<FindingPtr> duplicate = workspace.finding(pair.duplicate.id);
            if (!kept || !duplicate) {
                return fail(kept ? duplicate : kept);
            }
            return Sides{guard.show(*kept), guard.show(*duplicate), *kept, *duplicate, pair.likeness};
        },
        this,
        [this, reading](const Result<Sides>& read) {
            if (reading != m_readings) {
                return;
            }
            if (!read) {
                m_notifier.showStatus(read.error().message);
                m_sides.reset();
                emit sidesChanged();
                return;
            }
            // A pair that is only read again keeps its sides.
            Sides sides = *read;
            if (m_sides && showsChosen() ? sides.kept->id != m_sides->kept->id
                                         : isBetterToKeep(*sides.duplicateFinding, *sides.keptFinding)) {
                exchangeSides(sides);
            }
            m_sides = sides;
            emit sidesChanged();
            if (std::exchange(m_hasMovedOn, false)) {
                m_glance.setRemainingTime(glance);
            }
        });
}

void DuplicateReview::swapSides()
{
    if (m_sides && showsChosen()) {
        exchangeSides(*m_sides);
        emit sidesChanged();
    }
}

void DuplicateReview::markAsDuplicate()
{
    decide(Field::SameAs);
}

void DuplicateReview::markAsDistinct()
{
    decide(Field::DistinctFrom);
}

void DuplicateReview::decide(Field field)
{
    if (m_pairs.isEmpty()) {
        return;
    }
    if (!m_onScreen || !m_sides || !showsChosen() || !m_glance.hasExpired() || !m_replays.isEmpty()) {
        m_notifier.showStatus(u"That key came before the next pair was on screen, so it changed nothing."_s);
        return;
    }
    const QString keptId = m_sides->kept->id;
    const QString id = m_sides->duplicate->id;
    const bool merges = field == Field::SameAs;
    Edit edit = merges ? edits::setSameAs(keptId) : edits::markDistinctFrom(keptId);
    edit.premises.program = true;
    const QString sentence =
        merges ? u"Marked %1 as a duplicate of %2."_s : u"%1 and %2 will not be suggested again."_s;
    m_editor.editAndReport(m_sides->duplicate, edit, this, [=, this](const EditOutcome& outcome) {
        if (outcome.result) {
            m_decided[{id, field}] << keptId;
            m_notifier.showStatus(sentence.arg(id, keptId) + u" Ctrl+Z undoes that."_s);
        } else {
            choose(id, keptId);
        }
    });

    // The next pair is shown without waiting for a new search. A merge may have settled the duplicate's other pairs.
    ++m_version;
    const auto isSettled = [&](const DuplicatePair& pair) {
        return pair.isOf(id, keptId) || (merges && (pair.kept.id == id || pair.duplicate.id == id));
    };
    const qsizetype row = std::max<qsizetype>(0, chosenRow());
    const qsizetype next = row - std::count_if(m_pairs.cbegin(), m_pairs.cbegin() + row, isSettled);
    m_pairs.removeIf(isSettled);
    m_hasMovedOn = true;
    choose(std::min(next, m_pairs.size() - 1));
}

void DuplicateReview::replay(EditKind kind)
{
    m_replays << kind;
    if (m_replays.size() == 1) {
        m_thread.whenAnswered(this, [this] { replayNext(); });
    }
}

void DuplicateReview::replayNext()
{
    const EditKind kind = m_replays.takeFirst();
    const UndoStep step = m_undo.state().next(kind).value_or(UndoStep());
    const std::pair key(step.findings.value(0), step.field);
    QStringList& from = (kind == EditKind::Undo ? m_decided : m_undone)[key];
    if (!m_onScreen || step.findings.size() != 1 || from.isEmpty()) {
        m_replays.clear();
        if (m_onScreen && step.id != 0) {
            m_notifier.showStatus(replayIsElsewhere(kind));
        }
        return;
    }
    const QString otherId = from.takeLast();
    (kind == EditKind::Undo ? m_undone : m_decided)[key] << otherId;
    m_undo.replay(kind);
    m_isOutdated = true;
    m_sides.reset();
    choose(key.first, otherId);
    if (!m_replays.isEmpty()) {
        m_thread.whenAnswered(this, [this] { replayNext(); });
    }
}

} // namespace faultline
