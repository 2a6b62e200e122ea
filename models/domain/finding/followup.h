#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Returns a filing for each of the finding's tickets, followed by its draft filings.
QList<Filing> filingsOf(const DerivedFinding& finding);

/// Says why a ticket needs the triager's attention. Both texts are empty if it needs none. No comment is drafted from a
/// cell that has a caution.
struct FollowUp {
    QString flag;
    QString comment;             ///< This is a draft comment to post on the tracker.
    bool isAboutSilence = false; ///< Nothing is wrong but that the ticket has been quiet for long.
};
/// Flags a draft without an id, and a state that disagrees with the measured cells. The answer does not depend on the
/// date, so it may be cached.
FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding);
/// Also flags a ticket that has been quiet for long by `now`.
FollowUp followUpOf(const Filing& filing, const DerivedFinding& finding, const QDateTime& now);

/// Returns the cells of the vendor's newest toolchain that show the bug. The list is empty if none does.
QList<const Cell*> newestFailures(const Matrix& matrix, Vendor vendor);

} // namespace faultline
