#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Returns a filing for each of the finding's tickets, followed by its draft filings.
QList<Filing> filingsOf(const DerivedFinding& finding);

/// Describes a disagreement between a ticket's state and the measured cells. Both texts are empty if they agree. No
/// comment is drafted from a cell that has a caution.
struct FollowUp {
    QString flag;
    QString comment; ///< This is a draft comment to post on the tracker.
};
FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding);

/// Returns the cells of the vendor's newest toolchain that show the bug. The list is empty if none does.
QList<const Cell*> newestFailures(const Matrix& matrix, Vendor vendor);

} // namespace faultline
