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

Table totals(const SuiteResults& results);
/// Returns a table with a column for the suite, one for the test, and then `columns`. Both lists hold indexes into
/// `results`.
Table tests(const SuiteResultsPtr& results, const QList<int>& rows, const QList<int>& columns);
Table buckets(const SuiteResultsPtr& results);
Table suiteFiles(const SuiteResultsPtr& results);

/// Returns a text such as "same as demo/sum" or "dismissed: the licence had expired".
QString rulingText(const SuiteResults::Bucket& bucket);
QString day(qint64 seconds);

} // namespace faultline::tables
