#include "models/domain/finding/finding.h"

namespace faultline {

bool DerivedFinding::isPublished() const
{
    return !imported.hidden && (!values.disposition || values.disposition->kind == DispositionKind::Mixed);
}

bool DerivedFinding::isRuledOn() const
{
    static const QStringList settled{u"ruled"_s, u"refuted"_s, u"supported"_s, u"checked"_s};
    return values.verdict ? !hasStaleVerdict()
                          : revision == sourceRevision && settled.contains(imported.legality.key()) &&
                                !imported.legality.isModelReading();
}

bool DerivedFinding::isConfirmed() const
{
    constexpr int environmentsOfOneNode = 3;
    return std::ranges::any_of(matrix.cells, [](const Cell& cell) {
        return cell.showsBug() && (cell.gate == Gate::Confirmed || (cell.failsAtTimes && cell.reproducing > 1) ||
                                   (cell.gate == Gate::ConfirmedPartial && cell.envs >= environmentsOfOneNode));
    });
}

bool DerivedFinding::needsVerdict() const
{
    return isPublished() && values.sameAs.isEmpty() && status.standing != Standing::Fixed && !isRuledOn();
}

bool DerivedFinding::needsConfirmation() const
{
    return isPublished() && values.sameAs.isEmpty() && status.standing != Standing::Fixed && !isConfirmed() &&
           std::ranges::any_of(matrix.cells, &Cell::showsBug);
}

Variant DerivedFinding::variant() const
{
    return {.program = program, .check = values.check, .flags = values.flags, .extras = values.extras};
}

const Voiding* DerivedFinding::voidingOf(const Run& run) const
{
    const auto found = std::ranges::find_if(
        values.voidings, [&](const Voiding& entry) { return entry.covers(run) && entry.revision == run.revision; });
    return found == values.voidings.end() ? nullptr : &*found;
}

bool DerivedFinding::hasStaleVerdict() const
{
    if (!values.verdict || values.verdict->revision == revision) {
        return false;
    }
    // A checkout's case may run a rewritten version of the finding's file. A verdict on either version is valid.
    return values.program || values.verdict->revision != imported.ownFiles().revision();
}

FindingFields DerivedFinding::comparedValues() const
{
    FindingFields all = values;
    all.program = values.program.value_or(Revision{.program = program});
    return all;
}

QList<Field> DerivedFinding::conflictingFields() const
{
    QList<Field> fields;
    for (const Decision& decision : decisions) {
        if (conflicts(decision, undecided)) {
            fields << decision.field;
        }
    }
    return fields;
}

} // namespace faultline
