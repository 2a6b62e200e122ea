#include "models/workspace/import/reverts.h"

#include "models/formats/offtarget/findingfile.h"
#include "models/store/journal.h"
#include "models/workspace/sharing/sharedfile.h"
#include "models/workspace/sharing/sharedfinding.h"
#include "models/workspace/snapshots.h"

namespace faultline {
namespace {

/// Records what the triager has done to one field.
struct FieldEdits {
    QList<std::pair<FindingFields, FindingFields>> steps; ///< Each has the value before and after it.
    bool wasDropped = false;

    static FieldEdits of(Database& database, const QString& id, Field field)
    {
        FieldEdits edits;
        for (const auto& [step, before, after] : journal::transitions(database, id, field)) {
            if (after) {
                edits.steps.emplace_back(before ? before->value : after->base, after->value);
                // Only `journal::dropDecision` leaves a decision whose value is its own base.
                edits.wasDropped = edits.wasDropped || sameField(field, after->value, after->base);
            }
        }
        return edits;
    }

    bool wentFromTo(Field field, const FindingFields& replaced, const FindingFields& given) const
    {
        return std::ranges::any_of(steps,
                                   [&](const auto& step) { return readsTheSame(field, step.first, replaced); }) &&
               std::ranges::any_of(steps, [&](const auto& step) { return readsTheSame(field, step.second, given); });
    }

    bool added(const Citation& citation) const
    {
        return std::ranges::any_of(steps, [&](const auto& step) {
            return !step.first.citations.contains(citation) && step.second.citations.contains(citation);
        });
    }

    bool removed(const Citation& citation) const
    {
        return std::ranges::any_of(steps, [&](const auto& step) {
            return step.first.citations.contains(citation) && !step.second.citations.contains(citation);
        });
    }
};

/// Citations are compared one by one, because the source can gain or lose others at the same time. Returns the list
/// with the reverted additions and removals made again, or nothing if there are none.
std::optional<FindingFields> withoutCitationReverts(const FieldEdits& edits, const FindingFields& before,
                                                    const Finding& finding)
{
    const QList<Citation>& now = finding.imported.values.citations;
    QList<Citation> gained = now;
    gained.removeIf([&](const Citation& citation) { return before.citations.contains(citation); });
    const auto wasCorrected = [&](const Citation& citation) {
        return std::ranges::any_of(gained, [&](const Citation& other) {
            return other.spec == citation.spec && other.section == citation.section && !edits.removed(other);
        });
    };

    FindingFields value{.citations = finding.undecided.citations};
    bool reverted = value.citations.removeIf([&](const Citation& citation) {
        return gained.contains(citation) && edits.removed(citation);
    }) > 0;
    for (const Citation& citation : before.citations) {
        if (!now.contains(citation) && edits.added(citation) && !wasCorrected(citation)) {
            appendOnce(value.citations, citation);
            reverted = true;
        }
    }
    return reverted ? std::optional(value) : std::nullopt;
}

/// A verdict may give way only to one whose author had seen it, and a shared file lists those. Any other change, as by
/// `git stash` and a pull, would lose it.
bool hasLostVerdict(const FieldEdits& edits, const std::optional<Verdict>& before, const ImportedFinding& imported)
{
    const SharedLink shared = imported.shared.value_or(SharedLink());
    const bool wasSeen = before && shared.replacedVerdicts.contains(sharing::verdictHashOf(*before));
    // An undo can return to a verdict that an older file lists as replaced. That file has not seen the return.
    return before && std::ranges::any_of(edits.steps, [&](const auto& step) {
               const bool cameFromPresent = imported.values.verdict && step.first.verdict == imported.values.verdict;
               return step.second.verdict == before && (!wasSeen || cameFromPresent);
           });
}

/// Programs are compared by their revisions, since a file adds comments to an edited program.
bool hasLostProgram(const FieldEdits& edits, const std::optional<Revision>& before, const ImportedFinding& imported)
{
    const auto revisionIn = [](const FindingFields& values) {
        return values.program ? values.program->program.revision() : QString();
    };
    const QString was = before ? before->program.revision() : QString();
    const QString now = sharing::sourceProgramOf(imported).revision();
    return before && was != now &&
           std::ranges::any_of(edits.steps, [&](const auto& step) { return revisionIn(step.second) == was; }) &&
           std::ranges::any_of(edits.steps, [&](const auto& step) { return revisionIn(step.first) == now; });
}

bool wasReverted(Field field, const FieldEdits& edits, const FindingFields& before, const Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    if (field == Field::Verdict) {
        return hasLostVerdict(edits, before.verdict, imported);
    }
    if (field == Field::Program) {
        return hasLostProgram(edits, before.program, imported);
    }
    // A shared file gives a field as empty only if somebody has cleared it.
    const bool wasCleared =
        imported.shared && imported.shared->fields.contains(field) && sameField(field, imported.values, {});
    return !wasCleared && edits.wentFromTo(field, finding.undecided, before);
}

/// Returns the value that the field would have without the revert, or nothing if it was not reverted.
std::optional<FindingFields> valueBeforeRevert(Field field, const FieldEdits& edits, const FindingFields& before,
                                               const Finding& finding)
{
    if (field == Field::Citations) {
        return withoutCitationReverts(edits, before, finding);
    }
    if (!wasReverted(field, edits, before, finding)) {
        return std::nullopt;
    }
    FindingFields value;
    copyField(field, before, value);
    return value;
}

Decision restoredDecision(Field field, const FindingFields& value, const FieldEdits& edits, const Finding& finding)
{
    Decision decision{.field = field, .value = value};
    // A verdict that the triager never saw is left out of the base, so that the window shows both.
    if (field != Field::Verdict || edits.wentFromTo(field, finding.undecided, value)) {
        copyField(field, finding.undecided, decision.base);
    }
    return decision;
}

QString fileHolding(Field field, const ImportedFinding& imported)
{
    const bool isInOwnFile =
        field == Field::Citations || field == Field::Program || !offtarget::siteKeyOf(field).isEmpty();
    return imported.checkout && isInOwnFile ? imported.checkout->file : offtarget::sharedFileOf(imported.id);
}

} // namespace

QStringList restoreRevertedEdits(Database& database, const QString& id, const FindingFields& before)
{
    const Finding finding = snapshots::load(database, id).value_or(Finding());
    if (finding.origin.kind != SourceKind::Checkout) {
        return {};
    }
    QStringList warnings;
    for (const EnumName<Field>& word : enumNames(Field{})) {
        const Field field = word.value;
        if (!sharing::isShared(field) || readsTheSame(field, before, finding.imported.values)) {
            continue;
        }
        const FieldEdits edits = FieldEdits::of(database, id, field);
        const std::optional<FindingFields> value = valueBeforeRevert(field, edits, before, finding);
        // A decision whose value is its own base was redone after it was dropped, and adds nothing to it.
        const bool isDecided = std::ranges::any_of(finding.decisions, [&](const Decision& decision) {
            return decision.field == field && !sameField(field, decision.value, decision.base);
        });
        const bool wasWritten = edits.wasDropped || field == Field::Program;
        const bool isWanted = isDecided ? !readsTheSame(field, finding.values, finding.undecided) : wasWritten;
        if (!value || !isWanted) {
            continue;
        }
        if (!isDecided) {
            journal::reinstate(database, id, restoredDecision(field, *value, edits, finding));
        }
        warnings
            << u"%1: your change to the %2 was written back, and has been reverted in %3. The workspace keeps your value: write it back again, or undo it."_s
                   .arg(id, labelOf(field), fileHolding(field, finding.imported));
    }
    return warnings;
}

} // namespace faultline
