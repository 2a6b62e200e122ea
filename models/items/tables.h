#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/compare/table.h"

/// Snapshots as tables, the same in the window, in a report and on the command line.
namespace faultline::tables {

Table matrix(const FindingPtr& finding);

/// These rows of `Comparison::differences`.
Table comparison(const std::shared_ptr<const Comparison>& comparison, qsizetype first, qsizetype count);
Table strips(const Releases& releases);

Table totals(const SuiteResults& results);
/// A column for the suite and one for the test, then `columns`. Both lists are of indexes.
Table tests(const SuiteResultsPtr& results, const QList<int>& rows, const QList<int>& columns);
Table buckets(const SuiteResultsPtr& results);
Table suiteFiles(const SuiteResultsPtr& results);

/// "same as demo/sum", "dismissed: the licence had expired".
QString rulingText(const SuiteResults::Bucket& bucket);
QString day(qint64 seconds);

} // namespace faultline::tables
