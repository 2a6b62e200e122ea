#pragma once

#include "models/domain/finding/storedfinding.h"
#include "models/domain/machine/currentrecipe.h"
#include "models/domain/matrix/messagegroups.h"
#include "models/domain/spec/citationcheck.h"

#include <memory>

namespace faultline {

/// A stored finding with all that the rules conclude from it: its present values, its matrix and its status. That is
/// enough for a row of the list. `derive` makes one.
///
/// Its `runs` also hold the trials of the draft that became its program, and its `mergeConflicts` hold only those that
/// the triager has yet to settle.
struct DerivedFinding : StoredFinding {
    QList<Machine> machines; ///< The runs were judged against these machines, if Faultline has run the finding.
    FindingFields undecided; ///< These are the source's values, with any borrowed citations.
    FindingFields values;    ///< These are the values with the triager's decisions laid over them.
    Reproducer program;      ///< This is the triager's program if there is one, and otherwise the source's.
    QString revision;        ///< This is the revision of `program`.
    CurrentRecipe recipe;
    Matrix matrix;
    QList<FamilyStatus> families;
    Status status;
    std::optional<Kind> kind;
    QString failure;
    QStringList constructs;
    QList<CitationCheck> citationChecks; ///< There is one check for each of `values.citations`.

    bool isPublished() const;
    /// Returns true if the run was made with the present program, flags and set-up.
    bool isCurrent(const Run& run) const { return recipe.admits(run); }
    /// Returns true for a run that is current, and that neither Faultline nor the triager has voided.
    bool counts(const Run& run) const { return !run.isVoid() && isCurrent(run) && !isVoidedByTriager(run); }
    /// Returns null unless the triager has voided the run.
    const Voiding* voidingOf(const Run& run) const;
    bool isVoidedByTriager(const Run& run) const { return voidingOf(run) != nullptr; }
    /// Returns true if the verdict was given on another program than the present one.
    bool hasStaleVerdict() const;
    /// Returns true if the triager's verdict, or else the source, has settled whether this program is legal. A language
    /// model's reading settles nothing.
    bool isRuledOn() const;
    /// Returns true if running it again would add nothing: a cell fails in at least three of the four environments,
    /// which is all that a single computer can give, or is flaky and has failed more than once.
    bool isConfirmed() const;
    /// These two leave out a finding that is fixed, a duplicate or set aside.
    bool needsVerdict() const;
    bool needsConfirmation() const;
    /// Returns true if the source's cells still hold. They hold only for the program and flags that the source used.
    bool reportsApply() const
    {
        return values.flags == imported.values.flags && revision == sourceRevision &&
               values.extras == imported.extras();
    }
    /// Returns the program with its check and flags.
    Variant variant() const;
    /// Returns `values` with the program spelled out even where it is the source's, to show beside a merge conflict.
    FindingFields comparedValues() const;
    /// Returns the fields that the source has changed since the triager edited them.
    QList<Field> conflictingFields() const;
};

/// A derived finding with the details that are needed only to show it or to write its ticket. `withDetails` makes one.
struct Finding : DerivedFinding {
    QList<MessageGroup> messages;
    QList<Control> controls;
    QList<ShownCommands> commands;
    QString observed;
    QStringList members; ///< These are the other reproducers of the same defect.
};

using FindingPtr = std::shared_ptr<const Finding>;

} // namespace faultline
