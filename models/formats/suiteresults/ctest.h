#pragma once

#include "models/domain/compare/suite.h"

namespace faultline::suites {

/// One test as CTest reports it. Its JUnit file and its `Test.xml` give the same facts under other names.
struct CTestResult {
    enum class Status { Passed, Failed, NotRun };

    QString name;
    Status status = Status::NotRun;
    QString reason; ///< This says how it failed or why it did not run, such as "SEGFAULT" or "Disabled".
    QString command;
    QString output;

    TestAttempt attempt(const QDateTime& date) const;
};

} // namespace faultline::suites
