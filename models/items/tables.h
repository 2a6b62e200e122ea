#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/compare/table.h"

/// Turns snapshots into tables, which the window, the reports and the command line share.
namespace faultline::tables {

Table matrix(const FindingPtr& finding);

/// Returns a table of `count` rows of `Comparison::differences`, starting at `first`.
Table comparison(const std::shared_ptr<const Comparison>& comparison, qsizetype first, qsizetype count);
Table strips(const Releases& releases);

} // namespace faultline::tables
