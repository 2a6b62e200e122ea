#pragma once

#include "models/domain/compare/releases.h"
#include "models/domain/report/findingfacts.h"
#include "models/domain/report/reportpage.h"

namespace faultline {

/// Returns the page that says whether to move to the comparison's newer toolchain.
ReportPage releaseReport(const Comparison& comparison, const FindingFacts& facts, QDate today);

/// Returns a page on all releases of a family. `tallies` comes from `talliesOf`.
ReportPage familyReport(const Releases& releases, const QList<ChangeTally>& tallies, QDate today);

} // namespace faultline
