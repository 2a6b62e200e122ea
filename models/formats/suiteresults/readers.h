#pragma once

#include "models/formats/suiteresults/collector.h"
#include "models/formats/suiteresults/resulttext.h"

/// Each result format has one reader here. An error starts with the number of a line, and does not name the file.
namespace faultline::suites {

Result<> readOpenMpVv(ResultText& text, Collector& rows);
Result<> readOpenAccVv(ResultText& text, Collector& rows);
Result<> readLit(ResultText& text, Collector& rows);
Result<> readReframe(ResultText& text, Collector& rows);
Result<> readJunit(ResultText& text, Collector& rows);
/// Reads the `Test.xml` that CTest writes for a dashboard.
Result<> readCTest(ResultText& text, Collector& rows);
/// Reads a `.sum` file, a `.log` file or a mailed summary.
Result<> readDejaGnu(ResultText& text, Collector& rows);

/// Returns the text with Unix line endings and without colour codes, even those that have lost their escape character.
QString plainText(QString text);
/// Parses a date in ISO 8601 or as `date` prints it in English. A date without a time zone is read as UTC.
QDateTime dateIn(const QString& text);
/// Returns true if a harness's reason for a failure says that the test ran out of time.
bool mentionsTimeout(const QString& text);
/// Returns the outcome for one of lit's or DejaGnu's result codes. An unknown code gives `Unresolved`.
TestOutcome outcomeOfCode(QStringView code);

} // namespace faultline::suites
