#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/domain/suites/testsuite.h"
#include "models/remote/script/runlist.h"

namespace faultline {

/// One test of a suite in one cell.
struct TestRequest {
    const SuiteTest* test = nullptr;
    CellKey cellKey;
};

/// Returns the cells in which the machine can build at least one of the suite's tests.
QList<CellKey> cellsForSuite(const Machine& machine, const TestSuite& suite);

/// Returns the message to show if there are no such cells.
QString cannotBuildSuite(const Machine& machine, const TestSuite& suite);

/// Returns a request for each test in each of these cells. If `known` is given, a test is left out where it has a
/// result for the same source and flags already.
QList<TestRequest> testsIn(const TestSuite& suite, const QList<CellKey>& cellKeys, const SuiteResults* known = nullptr);

/// Returns a warning if results from another folder are stored under this suite's name, and otherwise an empty string.
QString warningOfNamesake(const TestSuite& suite, const SuiteResults& known);

/// Plans the tests that the machine can build, with a warning about the others. `jobs` is as in `RunOptions`. The
/// results join those of the launch with this id, if one is given.
Result<QList<JobPlan>> planSuite(const Machine& machine, const TestSuite& suite, const QList<TestRequest>& requests,
                                 int jobs, const QString& launchId = {});

/// Returns the name, in the job's folder, of the .tar.gz with the result files that a suite's own command has left in
/// one try of a run.
QString resultFileOf(const Run& run, qsizetype attempt);

/// Returns bash code that prints the sources in a folder as a .tar.gz in Base64, between two lines with
/// `suiteListingMark`.
QString suiteListingScript(const SuiteSource& source);
constexpr QByteArrayView suiteListingMark = "faultline-suite";

} // namespace faultline
