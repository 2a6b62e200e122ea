#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Returns the cells in which one finding shows its bug and the other runs correctly.
QList<CellKey> disagreeingCells(const Matrix& one, const Matrix& other);

/// Returns a sentence for each reason to think twice before `duplicate` is marked as a duplicate of `kept`.
QStringList mergeWarnings(const DerivedFinding& kept, const DerivedFinding& duplicate);

/// Returns true if `one` is the better of the two to keep. It keeps a finding that already belongs to a group, and then
/// prefers one that is not set aside, one with a ticket, one with a verdict, and the smaller program, in that order.
bool isBetterToKeep(const DerivedFinding& one, const DerivedFinding& other);

} // namespace faultline
