#pragma once

#include "models/domain/finding/finding.h"

#include <functional>

namespace faultline {

struct EditContext {
    const Finding& finding;
    QString author;
};

/// Describes what an edit depends on. The window refuses an edit if any of this has changed since the user saw it. See
/// `EditGuard`.
struct Premises {
    /// If this is true, the edit depends on every field that it changes. An edit that adds or removes one item of a
    /// list does not.
    bool changedFields = true;
    /// The edit depends on these fields even if it does not change them.
    QList<Field> fields;
    /// This is true if the edit passes judgement on the program, and so depends on it.
    bool program = false;
    /// Compares whatever else the edit depends on. It returns a sentence that says what has changed, or an empty text.
    std::function<QString(const Finding& shown, const Finding& now)> compare;
};

/// Describes one undoable step. It is a function of the values in the workspace at the moment of writing, and not of a
/// snapshot, so that it leaves alone what another window or script has just stored in other fields.
struct Edit {
    std::function<Result<>(FindingFields& values, const EditContext& context)> apply;
    /// Stores this field even if it is unchanged, which settles a conflict in the triager's favour.
    std::optional<Field> reaffirm;
    /// Successive edits with the same non-empty `burst` form one undo step.
    QString burst;
    Premises premises;
    bool isRetry = false; ///< The window repeats an edit that was refused, without the user asking.
    /// The edit chooses this decision, the verdict or the disposition, and leaves its reason to a later edit.
    std::optional<Field> chooses;
    /// The edit is only the reason for this decision.
    std::optional<Field> explains;
    bool appliesToRemoved = false; ///< Any other edit is refused for a finding that has been removed.
};

namespace edits {

Edit setTitle(const QString& title);
Edit setSummary(const QString& summary);
Edit setNotes(const QString& notes);
Edit setWorkaround(const QString& workaround);
/// These two take a line of tags, with commas or spaces between them.
Edit setTags(const QString& line);
Edit addTags(const QString& line);
Edit setOwner(const QString& owner);
Edit setStarred(bool starred);
/// Marks the finding as a duplicate of `id`. An empty id clears the mark.
Edit setSameAs(const QString& id);

/// Does the same as `setSameAs`, but leaves the finding `id` itself alone.
Edit groupUnder(const QString& id);
/// These two take a line of comma-separated references.
Edit setTickets(const QString& line);
Edit addTickets(const QString& line);

/// Sets or clears the verdict. Without `why`, the present reason stays.
Edit setVerdict(std::optional<Legality> value, const std::optional<QString>& why = std::nullopt);
Edit setVerdictReason(const QString& why);
Edit setDisposition(std::optional<DispositionKind> kind, const std::optional<QString>& why = std::nullopt);
Edit setDispositionReason(const QString& why);

/// Adds the citations, and skips those that the finding already has.
Edit addCitations(const QList<Citation>& citations);
Edit replaceCitation(const Citation& old, const Citation& replacement);
Edit moveCitation(const Citation& citation, int offset);
Edit removeCitation(const Citation& citation);

// While there is a draft, these change its check and flags, and not the finding's.
Edit setExpectation(const QString& pattern);
/// Sets the symptoms from a text with one pattern per line.
Edit setSymptoms(const QString& patterns);
Edit setCompileSeconds(const QString& seconds);
Edit setRunSeconds(const QString& seconds);
Edit setMemoryMib(const QString& mib);
Edit setFlags(const QString& flags);
/// These two take a text with one "NAME=value" or "FAMILY=FLAGS" on each line.
Edit setVariables(const QString& lines);
Edit setFamilyFlags(const QString& lines);
/// Sets the expectation and the symptoms of the finding's own check, even while there is a draft.
Edit setPatterns(const QString& expect, const QStringList& symptoms);

/// Removes a finding, unless a checkout holds it. Its runs and decisions stay, so that it can be restored.
Edit removeFinding();
Edit restoreFinding();

/// Returns true if the run decides its cell, or keeps it unknown, for as long as the triager does not void it.
bool canBeVoided(const Run& run, const Finding& finding);
/// Voids the reported cell, and every run there that can be voided, except those of the latest job.
Edit voidOlderEvidence(const CellKey& cellKey, const QString& why);
Edit voidRun(const QString& runId, const QString& why);
Edit restoreRun(const QString& runId);
/// Switches the cell between "this issue" and "fails another way".
Edit moveCell(const CellKey& cellKey, const QString& why);
/// Takes back every overrule of the cell.
Edit restoreEvidence(const CellKey& cellKey);

Edit keepMine(Field field);
Edit takeSource(Field field);
Edit takeMerged(Field field);

} // namespace edits
} // namespace faultline
