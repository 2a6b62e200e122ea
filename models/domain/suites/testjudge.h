#pragma once

#include "models/domain/compare/suite.h"
#include "models/domain/suites/testsuite.h"

namespace faultline {

/// What one run of a job has found out about a suite's tests.
struct TestFindings {
    QString run; ///< This is the run's id.
    CellKey cellKey;
    QString gpu;
    QList<TestAttempt> attempts;    ///< A test's last attempt is its result.
    std::optional<Variant> failure; ///< If a program failed, this is that program, with a check that knows the symptom.
    QString lack;                   ///< If a suite's own command has not given all its results, this says why.
    QStringList warnings;
};

/// Says what the tries at one test mean by its suite's conventions. `tries` have been judged as any run is, and the
/// last one is the run itself. There are no attempts if the job ended before the test did.
TestFindings judgeTest(const TestSuite& suite, const SuiteTest& test, bool device, const QList<Run>& tries);

/// What was read from the result files of one try at a suite's own command.
struct CommandResults {
    QList<TestAttempt> attempts;
    QStringList warnings;
    bool isPartial = false; ///< This is so for at least one file. See `SuiteFile::isPartial`.
};

/// Does the same for a suite's own command. Each try has its results, or the reason why there are none. No test has
/// passed in a try that did not get to its end.
TestFindings judgeCommand(const TestSuite& suite, const QList<Run>& tries,
                          const QList<Result<CommandResults>>& results);

} // namespace faultline
