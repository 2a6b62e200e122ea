#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/domain/compare/table.h"

/// Turns the results of test suites into tables.
namespace faultline::tables {

/// Returns the entry for one result, which is empty if `attempt` is null.
Table::Entry resultEntry(const SuiteResults& results, const SuiteResults::Attempt* attempt);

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
