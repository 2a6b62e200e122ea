#pragma once

#include "models/domain/compare/suiteresults.h"

namespace faultline {

/// The tests that pass a filter, against the toolchains and targets on which any of them has run.
struct TestGrid {
    SuiteResultsPtr results;
    QList<int> rows;    ///< These are indexes of `SuiteResults::tests`.
    QList<int> columns; ///< These are indexes of `SuiteResults::columns`.

    static TestGrid of(const SuiteResultsPtr& results, const SuiteResults::Filter& filter);

    /// Returns the latest attempt in a cell of the grid, or null. For a negative column, it returns the row's first
    /// result that is not a pass, or else its first.
    const SuiteResults::Attempt* attemptAt(int row, int column) const;
};

QStringList suitesIn(const SuiteResults& results);
/// Returns the suite of the file that was imported last, or an empty text if that file has no results.
QString suiteOfNewestFile(const SuiteResults& results);

} // namespace faultline
