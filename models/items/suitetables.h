#pragma once

#include "models/domain/compare/table.h"
#include "models/domain/suites/bucketmatch.h"

/// Turns the results of test suites into tables.
namespace faultline::tables {

/// Returns the entry for one result, which is empty if `attempt` is null.
Table::Entry resultEntry(const SuiteResults& results, const SuiteResults::Attempt* attempt);

Table totals(const SuiteResults& results);
/// Returns a table with a column for the suite, one for the test, and then `columns`. Both lists hold indexes into
/// `results`.
Table tests(const SuiteResultsPtr& results, const QList<int>& rows, const QList<int>& columns);
/// `matches` has an entry for each bucket, and `rows` holds indexes of buckets.
Table buckets(const SuiteResultsPtr& results, const QList<BucketMatch>& matches, const QList<qsizetype>& rows);
Table suiteFiles(const SuiteResultsPtr& results);

/// Returns the bucket's message in the compiler's own words, or else names its test.
QString bucketTitle(const SuiteResults& results, const SuiteResults::Bucket& bucket);
/// Returns a text such as "finding demo/sum" or "dismissed: the licence had expired".
QString rulingText(const SuiteResults::Bucket& bucket);
QString day(qint64 seconds);

} // namespace faultline::tables
