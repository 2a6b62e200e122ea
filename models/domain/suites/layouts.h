#pragma once

#include "models/domain/suites/testsuite.h"

/// These functions list the tests of each layout. Each file is named by its path in the suite's folder.
namespace faultline::layouts {

SuiteLayout layoutOf(const SuiteSource& source, const QList<SourceFile>& files);

QList<SuiteTest> openMpTests(const QList<SourceFile>& files);
/// Returns each sub-test as a test of its own, which is built with the file's other sub-tests switched off.
QList<SuiteTest> openAccTests(const QList<SourceFile>& files);
QList<SuiteTest> programTests(const QList<SourceFile>& files);
/// Returns the one test that runs the suite's own command. Its program is an empty one in each of the suite's
/// languages, so that the job proves those compilers and the device as it does for any run.
SuiteTest commandTest(const SuiteSource& source, const QString& name, const QList<SourceFile>& files);

} // namespace faultline::layouts
