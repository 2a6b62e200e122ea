#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// What stands for a version or target that nobody has given.
inline const QString unknownLabel = u"unknown"_s;

enum class TestOutcome {
    Pass,
    CompileFail,
    RunFail,
    Fail, ///< The file does not say at which stage.
    Timeout,
    ExpectedFail,
    UnexpectedPass,
    FlakyPass,
    HostFallback, ///< It passed without using the device.
    Unresolved,
    Skipped,
};
EnumNames<TestOutcome> enumNames(TestOutcome);

/// How it counts in a comparison.
Tile tileOf(TestOutcome outcome);

struct TestLog {
    QString command;
    QString output; ///< Without colour codes.
    QString program;
    bool operator==(const TestLog&) const = default;
};

/// One attempt at one test of an outside suite, as its file tells it.
struct TestAttempt {
    QString suite;
    QString test;     ///< Its path inside the suite.
    QString compiler; ///< With or without a version. May be empty, like `target`.
    QString target;
    TestOutcome outcome = TestOutcome::Unresolved;
    QDateTime date;
    QString source; ///< "sha256 ..." of the test's text, "commit ..." of the whole suite, or empty.
    TestLog log;
};

/// What the triager supplies where a file has none.
struct SuiteLabels {
    QString toolchain; ///< "NVHPC 23.1", or a version alone.
    QString target;
    bool operator==(const SuiteLabels&) const = default;
};

/// A file of results in the workspace.
struct SuiteFile {
    qint64 id = 0;
    QString path;
    QString format;
    QString digest; ///< Of the results, so that neither line ends nor the file's name matter.
    QDateTime imported;
    SuiteLabels labels;
    bool lacksVersion = false;
    bool lacksTarget = false;

    /// "no version and no target": what is still unknown. Empty if nothing is.
    QString lack() const;
    CellKey cellKeyOf(const QString& compiler, const QString& target) const;
};

struct ParsedSuiteFile {
    SuiteFile file;
    QList<TestAttempt> results; ///< Later attempts at a test follow earlier ones.

    static ParsedSuiteFile of(const QString& path, const QString& format, const QList<TestAttempt>& results);
};

Result<> validate(const SuiteLabels& labels);

/// "reject: error: ...", as a finding's `Summary` has it. Failures without a telling message share a signature only
/// within one test's file. Empty for a result that needs no explanation.
QString signatureOf(const TestAttempt& result);

/// What the triager has made of the failures with one signature, now and in later imports.
struct BucketRuling {
    QString signature;
    QString finding; ///< The one that it is linked to. Without one, it is dismissed.
    QString why;
    QString author;
    QDateTime date;
};

} // namespace faultline
