#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/compare/table.h"

/// Turns snapshots into tables, which the window, the reports and the command line share.
namespace faultline::tables {

Table matrix(const FindingPtr& finding);

/// Returns a table with a row for each of these indexes into `Comparison::rows`.
Table comparison(const ComparisonPtr& comparison, const QList<int>& rows);
/// Returns a table of the first `count` rows of the comparison.
Table comparison(const ComparisonPtr& comparison, qsizetype count);
Table strips(const Releases& releases);

} // namespace faultline::tables
