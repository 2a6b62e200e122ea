#pragma once

#include "models/domain/finding/finding.h"

#include <functional>

namespace faultline {

struct EditContext {
    const Finding& finding;
    QString author;
};

/// What an edit rests on. The window refuses an edit if any of this is no longer as the user saw it: see `EditGuard`.
struct Premises {
    /// Whether it rests on every field that it changes. An edit that adds or removes one item of a list does not.
    bool changedFields = true;
    /// It rests on these fields even where it leaves them as they are.
    QList<Field> fields;
    /// Whether it rules on the program.
    bool program = false;
    /// Compares whatever else it rests on. It returns a sentence that says what has changed, or an empty text.
    std::function<QString(const Finding& shown, const Finding& now)> compare;
};

/// One undoable step. It is a function of the values in the workspace at the moment of writing, and not of a snapshot,
/// so that it leaves alone what another window or script has just stored in other fields.
struct Edit {
    std::function<Result<>(FindingFields& values, const EditContext& context)> apply;
    /// Stores this field even if it is unchanged, which settles a conflict in the triager's favour.
    std::optional<Field> reaffirm;
    /// Successive edits with the same burst are one step, unless it is empty.
    QString burst;
    Premises premises;
    bool isRetry = false; ///< The window repeats an edit that was refused, without the user asking.
};

namespace edits {

Edit setTitle(const QString& title);
Edit setSummary(const QString& summary);
Edit setNotes(const QString& notes);
Edit setWorkaround(const QString& workaround);
/// An empty id clears it.
Edit setSameAs(const QString& id);

/// As `setSameAs`, but it leaves the finding `id` itself alone.
Edit groupUnder(const QString& id);
/// References with commas between them.
Edit setTickets(const QString& line);
Edit addTickets(const QString& line);

/// Without `why`, the present reason stays.
Edit setVerdict(std::optional<Legality> value, const std::optional<QString>& why = std::nullopt);
Edit setVerdictReason(const QString& why);
Edit setDisposition(std::optional<DispositionKind> kind, const std::optional<QString>& why = std::nullopt);
Edit setDispositionReason(const QString& why);

/// Those that the finding has already are skipped.
Edit addCitations(const QList<Citation>& citations);
Edit replaceCitation(const Citation& old, const Citation& replacement);
Edit moveCitation(const Citation& citation, int offset);
Edit removeCitation(const Citation& citation);

// While there is a draft, these change its check and flags, and not the finding's.
Edit setExpectation(const QString& pattern);
/// One pattern a line.
Edit setSymptoms(const QString& patterns);
Edit setCompileSeconds(const QString& seconds);
Edit setRunSeconds(const QString& seconds);
Edit setMemoryMib(const QString& mib);
Edit setFlags(const QString& flags);

/// Returns true if the run decides its cell, or keeps it unknown, for as long as the triager does not void it.
bool canBeVoided(const Run& run, const Finding& finding);
/// Voids the reported cell, and every run there that can be voided, except those of the latest job.
Edit voidOlderEvidence(const CellKey& cellKey, const QString& why);
Edit voidRun(const QString& runId, const QString& why);
Edit restoreRun(const QString& runId);
/// Between "this issue" and "fails another way".
Edit moveCell(const CellKey& cellKey, const QString& why);
/// Takes back every overrule of the cell.
Edit restoreEvidence(const CellKey& cellKey);

Edit keepMine(Field field);
Edit takeSource(Field field);
Edit takeMerged(Field field);

} // namespace edits
} // namespace faultline
