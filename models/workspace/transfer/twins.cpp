#include "models/workspace/transfer/twins.h"

#include "models/domain/finding/controls.h"

namespace faultline {
namespace {

FindingFields withProgramSpelledOut(FindingFields values, const ImportedFinding& imported)
{
    if (!values.program && !imported.files.isEmpty()) {
        values.program = Revision{.program = imported.program()};
    }
    return values;
}

/// Returns true if the field agrees in both. Two programs agree if the runs and verdicts of one count for the other.
bool twinsAgree(Field field, const FindingFields& left, const FindingFields& right)
{
    if (field == Field::Program && left.program && right.program) {
        return left.program->program.revision() == right.program->program.revision();
    }
    return readsTheSame(field, left, right);
}

/// Returns true if no choice was made for the field. For a finding with a program, having no flags is a choice too,
/// because runs count only for the flags that they were made with.
bool isLeftEmpty(Field field, const FindingFields& values)
{
    return field == Field::Flags ? !values.program : sameField(field, values, FindingFields());
}

/// Returns those of an imported finding's controls that have a program.
QList<Variant> controlsMadeWith(const ImportedFinding& imported)
{
    QList<Variant> variants;
    DerivedFinding finding{{.imported = imported}};
    finding.values.check = imported.values.check;
    for (const Control& control : controlsOf(finding)) {
        if (control.variant) {
            variants << *control.variant;
        }
    }
    return variants;
}

void removeKnownControls(QList<Variant>& controls, const QList<Variant>& known)
{
    controls.removeIf([&](const Variant& control) {
        return std::ranges::any_of(known, [&](const Variant& other) {
            return other.id == control.id && other.program.revision() == control.program.revision();
        });
    });
}

} // namespace

Twins::Twins(Finding mine, ImportedFinding theirs)
    : m_mine(std::move(mine)),
      m_theirs(std::move(theirs)),
      m_myStart(withProgramSpelledOut(m_mine.imported.values, m_mine.imported)),
      m_myValues(withProgramSpelledOut(m_mine.values, m_mine.imported)),
      m_theirStart(withProgramSpelledOut(m_theirs.values, m_theirs))
{
}

QList<Decision> Twins::differences() const
{
    QList<Decision> list;
    for (const EnumName<Field>& word : enumNames(Field{})) {
        Decision theirs{.field = word.value};
        copyField(theirs.field, m_theirStart, theirs.value);
        if (!isLeftEmpty(theirs.field, m_theirStart) && !isFromHere(theirs)) {
            list << rebased(theirs);
        }
    }
    return list;
}

std::optional<Decision> Twins::withTheirControls(const Finding& now, const QList<FindingFields>& offered) const
{
    QList<Variant> added = controlsMadeWith(m_theirs);
    removeKnownControls(added, controlsMadeWith(now.imported) + now.values.controls);
    for (const FindingFields& value : offered) {
        removeKnownControls(added, value.controls);
    }
    if (added.isEmpty()) {
        return std::nullopt;
    }
    return rebased({.field = Field::Controls, .value = {.controls = now.values.controls + added}});
}

std::optional<Decision> Twins::startingValue(Field field) const
{
    if (isLeftEmpty(field, m_myStart) || twinsAgree(field, m_myStart, m_theirStart)) {
        return std::nullopt;
    }
    return Decision{.field = field, .value = m_myStart};
}

Decision Twins::rebased(Decision decision) const
{
    copyField(decision.field, m_mine.undecided, decision.base);
    if (decision.field == Field::Program) {
        decision.value = withProgramSpelledOut(decision.value, m_theirs);
    }
    if (decision.value.program && m_theirs.program().revision() != m_mine.sourceRevision) {
        decision.value.program->base = m_mine.sourceRevision;
    }
    if (decision.field == Field::Controls) {
        removeKnownControls(decision.value.controls, controlsMadeWith(m_mine.imported));
    }
    return decision;
}

bool Twins::holds(Field field, const FindingFields& value) const
{
    // Two workspaces that began with the same values merge their edits as they would for any other finding.
    const bool madeAlike = field != Field::Controls && twinsAgree(field, m_myStart, m_theirStart);
    return !madeAlike && twinsAgree(field, m_myValues, value);
}

bool Twins::isFromHere(const Decision& decision) const
{
    return twinsAgree(decision.field, m_myStart, decision.value) ||
           twinsAgree(decision.field, m_myValues, decision.value);
}

} // namespace faultline
