#include "models/workspace/import/reverts.h"

#include "models/formats/offtarget/findingfile.h"
#include "models/store/journal.h"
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

/// Returns the value that the field would have without the revert, or nothing if it was not reverted.
std::optional<FindingFields> valueBeforeRevert(Field field, const FieldEdits& edits, const FindingFields& before,
                                               const Finding& finding)
{
    if (field == Field::Citations) {
        return withoutCitationReverts(edits, before, finding);
    }
    if (!edits.wentFromTo(field, finding.imported.values, before)) {
        return std::nullopt;
    }
    FindingFields value;
    copyField(field, before, value);
    return value;
}

} // namespace

QStringList restoreRevertedEdits(Database& database, const QString& id, const FindingFields& before)
{
    const Finding finding = snapshots::load(database, id).value_or(Finding());
    if (!finding.imported.checkout) {
        return {};
    }
    QStringList warnings;
    for (const EnumName<Field>& word : enumNames(Field{})) {
        const Field field = word.value;
        const bool canBeWritten = field == Field::Citations || !offtarget::siteKeyOf(field).isEmpty();
        if (!canBeWritten || readsTheSame(field, before, finding.imported.values)) {
            continue;
        }
        const FieldEdits edits = FieldEdits::of(database, id, field);
        const std::optional<FindingFields> value = valueBeforeRevert(field, edits, before, finding);
        // A decision whose value is its own base was redone after it was dropped, and adds nothing to it.
        const bool isDecided = std::ranges::any_of(finding.decisions, [&](const Decision& decision) {
            return decision.field == field && !sameField(field, decision.value, decision.base);
        });
        const bool isWanted = isDecided ? !readsTheSame(field, finding.values, finding.undecided) : edits.wasDropped;
        if (!value || !isWanted) {
            continue;
        }
        if (!isDecided) {
            Decision decision{.field = field, .value = *value};
            copyField(field, finding.undecided, decision.base);
            journal::reinstate(database, id, decision);
        }
        warnings
            << u"%1: your change to the %2 was written back, and has been reverted in %3. The workspace keeps your value: write it back again, or undo it."_s
                   .arg(id, labelOf(field), finding.imported.checkout->file);
    }
    return warnings;
}

} // namespace faultline
