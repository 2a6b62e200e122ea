#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// One for each of the finding's tickets, then its drafts.
QList<Filing> filingsOf(const DerivedFinding& finding);

/// Where a ticket's state and the measured cells disagree. Both texts are empty where they do not, and no comment is
/// drafted over a caution.
struct FollowUp {
    QString flag;
    QString comment; ///< For the tracker.
};
FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding);

/// The vendor's newest toolchain's cells that show the finding. Empty if none does.
QList<const Cell*> newestFailures(const Matrix& matrix, Vendor vendor);

} // namespace faultline
