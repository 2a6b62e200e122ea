#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/domain/machine/currentrecipe.h"
#include "models/domain/matrix/messagegroups.h"
#include "models/domain/spec/citationcheck.h"

#include <memory>

namespace faultline {

enum class EditKind { Edit, Undo, Redo };
EnumNames<EditKind> enumNames(EditKind);

struct HistoryEntry {
    QDateTime when;
    QString author;
    EditKind kind = EditKind::Edit;
    Field field = Field::Title;
    QString before;
    QString after;

    bool operator==(const HistoryEntry&) const = default;
};

/// A snapshot of one finding: what was imported, measured and decided, and what follows from them.
struct Finding {
    ImportedFinding imported;
    Origin origin;
    QString sourceRevision; ///< Of `imported.program()`.
    Grid grid;              ///< From the checkout's catalog.
    QList<Run>
        runs; ///< Imported ones in their source's order, then Faultline's own from the oldest, of every revision.
    QList<Run> controlRuns; ///< Imported ones.
    QList<Run> sideRuns;    ///< Faultline's own runs of controls, sweeps and drafts, from the oldest.
    QList<Decision> decisions;
    QList<MergeConflict> mergeConflicts; ///< Those that the triager has yet to settle.
    QList<HistoryEntry> history;         ///< Newest first.
    QList<Machine> machines;             ///< Those of the machines file, if Faultline has run the finding.

    // Set by `derive`.
    FindingFields undecided; ///< The source's values, with borrowed citations.
    FindingFields values;    ///< With the decisions laid over them.
    Reproducer program;      ///< The triager's revision if there is one, else the source's.
    QString revision;        ///< Of `program`.
    CurrentRecipe recipe;
    Matrix matrix;
    QList<FamilyStatus> families;
    Status status;
    std::optional<Kind> kind;
    QString failure;
    QStringList constructs;

    // Set by `checkCitations`.
    QList<CitationCheck> citationChecks; ///< One for each of `values.citations`.

    // Set by `deriveDetail`.
    QList<MessageGroup> messages;
    QList<Control> controls;
    QList<ShownCommands> commands;
    QString observed;
    QStringList members; ///< Other reproducers of the same defect.

    const QString& id() const { return imported.id; }
    bool isPublished() const;
    bool isCurrent(const Run& run) const { return recipe.admits(run); }
    /// Returns true for a run that is current, is not void, and has not been set aside.
    bool counts(const Run& run) const { return !run.isVoid() && isCurrent(run) && !isVoidedByTriager(run); }
    /// Null unless the triager has voided the run.
    const Voiding* voidingOf(const Run& run) const;
    bool isVoidedByTriager(const Run& run) const { return voidingOf(run) != nullptr; }
    bool hasStaleVerdict() const;
    /// A source's cells hold only for the program and flags that the source used.
    bool reportsApply() const { return values.flags == imported.values.flags && revision == sourceRevision; }
    /// The program with its check and flags.
    Variant variant() const;
    /// Returns `values` with the program spelled out even where it is the source's, to show beside a rival.
    FindingFields comparedValues() const;
    QList<Field> conflictingFields() const;
};

using FindingPtr = std::shared_ptr<const Finding>;

/// All that the list needs. `borrowed` are the citations to show if the source has none.
void derive(Finding& finding, const QList<Citation>& borrowed);
/// Null for a specification that is not registered. It is called with a label such as "OpenMP 5.2".
using Library = std::function<SpecificationPtr(const QString& label)>;
void checkCitations(Finding& finding, const Library& library);
/// The rest, after `derive`. `members` are those that the workspace knows of.
void deriveDetail(Finding& finding, const QStringList& members);

} // namespace faultline
