#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/compare/table.h"

/// Snapshots as tables, the same in the window, in a report and on the command line.
namespace faultline::sheets {

Sheet matrix(const FindingPtr& finding);

/// These rows of `Comparison::differences`.
Sheet comparison(const std::shared_ptr<const Comparison>& comparison, qsizetype first, qsizetype count);
Sheet strips(const Releases& releases);

Sheet totals(const Results& results);
/// A column for the suite and one for the test, then `columns`. Both lists are of indexes.
Sheet tests(const ResultsPtr& results, const QList<int>& rows, const QList<int>& columns);
Sheet buckets(const ResultsPtr& results);
Sheet suiteFiles(const ResultsPtr& results);

/// "same as demo/sum", "dismissed: the licence had expired".
QString rulingText(const Results::Bucket& bucket);
QString day(qint64 seconds);

} // namespace faultline::sheets
