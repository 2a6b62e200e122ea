#include "models/state/compare/testgrid.h"

namespace faultline {

TestGrid TestGrid::of(const SuiteResultsPtr& results, const SuiteResults::Filter& filter)
{
    TestGrid grid{results, results->testsThatMatch(filter)};
    for (int column = 0; column < results->columns.size(); ++column) {
        const bool isWanted = !filter.cellKey || results->columns[column] == *filter.cellKey;
        if (isWanted &&
            std::ranges::any_of(grid.rows, [&](int test) { return results->latest(test, column) != nullptr; })) {
            grid.columns << column;
        }
    }
    return grid;
}

const SuiteResults::Attempt* TestGrid::attemptAt(int row, int column) const
{
    if (row < 0) {
        return nullptr;
    }
    if (column >= 0) {
        return column < columns.size() ? results->latest(rows[row], columns[column]) : nullptr;
    }
    const SuiteResults::Attempt* first = nullptr;
    for (const int each : columns) {
        const SuiteResults::Attempt* attempt = results->latest(rows[row], each);
        if (attempt && attempt->outcome != TestOutcome::Pass) {
            return attempt;
        }
        first = first ? first : attempt;
    }
    return first;
}

QStringList suitesIn(const SuiteResults& results)
{
    QStringList suites;
    std::ranges::unique_copy(results.tests | std::views::transform(&SuiteResults::Test::suite),
                             std::back_inserter(suites));
    return suites;
}

QString suiteOfNewestFile(const SuiteResults& results)
{
    const qint64 newest = results.files.isEmpty() ? 0 : results.files.last().id;
    const auto attempt = std::ranges::find(results.attempts, newest, &SuiteResults::Attempt::file);
    return attempt == results.attempts.end() ? QString() : results.tests[attempt->test].suite;
}

} // namespace faultline
