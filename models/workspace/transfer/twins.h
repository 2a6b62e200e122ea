#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Compares two findings that have the same id but were created separately, one here and one in another workspace. It
/// expresses the other's starting values as decisions on this one, which a merge can then offer like any others.
class Twins
{
public:
    Twins(Finding mine, ImportedFinding theirs);

    /// Returns their value for each field in which the two findings were made differently, unless this one holds it by
    /// now. It leaves out the controls, and the fields that they left empty.
    QList<Decision> differences() const;
    /// Returns the triager's controls with those added that only the other finding was made with, if there are any.
    /// `now` is this finding after the merge of their edits. Controls among the `offered` values are not added again.
    std::optional<Decision> withTheirControls(const Finding& now, const QList<FindingFields>& offered) const;

    /// Returns what this finding was made with, if that is a choice which their edit of the field must not replace.
    std::optional<Decision> startingValue(Field field) const;
    /// Returns their decision as if it had been made on this finding.
    Decision rebased(Decision decision) const;
    /// Returns true if the two were made with different values, and this finding has `value` now.
    bool holds(Field field, const FindingFields& value) const;
    /// Returns true if this finding has that value now, or was made with it.
    bool isFromHere(const Decision& decision) const;

private:
    Finding m_mine;
    ImportedFinding m_theirs;
    FindingFields m_myStart; ///< Each of these three spells out its program, even where that is the source's.
    FindingFields m_myValues;
    FindingFields m_theirStart;
};

} // namespace faultline
