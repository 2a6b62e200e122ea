#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// This label stands in for a version or target that nobody has given.
inline const QString unknownLabel = u"unknown"_s;

enum class TestOutcome {
    Pass,
    CompileFail,
    RunFail,
    Fail, ///< The result file does not say at which stage the test failed.
    Timeout,
    ExpectedFail,
    UnexpectedPass,
    FlakyPass,
    HostFallback, ///< The test passed without using the device.
    Unresolved,
    Skipped,
};
EnumNames<TestOutcome> enumNames(TestOutcome);

/// Returns the tile as which an outcome counts in a comparison.
Tile tileOf(TestOutcome outcome);

struct TestLog {
    QString command;
    QString output; ///< Colour codes have been removed.
    QString program;
    QString variant; ///< If Faultline ran the test and saw it fail, this is its `Variant`, as the workspace encodes it.
    bool operator==(const TestLog&) const = default;
};

/// One attempt at one test of an external suite, as its result file records it.
struct TestAttempt {
    QString suite;
    QString test;     ///< This is the test's path inside the suite.
    QString compiler; ///< The name may lack a version. It may be empty, and so may `target`.
    QString target;
    TestOutcome outcome = TestOutcome::Unresolved;
    QDateTime date;
    /// This is "sha256 ..." for the test's text, "commit ..." for the whole suite, "files ..." for all files and flags
    /// of a test that Faultline ran, or empty.
    QString source;
    TestLog log;
    QString spec; ///< The test checks this specification, such as "OpenMP 5.0". It is empty if that is not known.
};

/// Says where and how Faultline itself ran the tests of a `SuiteFile`.
struct SuiteOrigin {
    CellKey cellKey;
    QString machine;
    QString gpu;   ///< This is what the node reported. It is empty for a target without a device.
    QString flags; ///< The user added these to those of the toolchain and the suite.
    int runs = 0;  ///< This counts the runs that have been added so far.
};

/// The toolchain and target that the triager supplies for a result file that does not name them.
struct SuiteLabels {
    QString toolchain; ///< This is a label such as "NVHPC 23.1", or only a version.
    QString target;
    bool operator==(const SuiteLabels&) const = default;
};

/// A result file that has been imported into the workspace, or the results of one launch of a suite in one cell.
struct SuiteFile {
    qint64 id = 0;
    QString path;
    QString format;
    QString digest; ///< This hashes the parsed results, so neither line endings nor the file's name affect it.
    QDateTime imported;
    SuiteLabels labels;
    bool lacksVersion = false;
    bool lacksTarget = false;
    std::optional<SuiteOrigin> origin; ///< An imported file has none.
    /// This hashes the file's text without its white space. It tells apart two runs with equal results, which differ
    /// in how long they took. It is empty for a file that was imported into workspace format 4 or earlier.
    QString textDigest;
    QDateTime written;         ///< This is when the file was last modified, if that is known.
    bool isDated = false;      ///< The file says when its tests ran.
    QString proposedToolchain; ///< The file lacks a version, but its outputs state this one, such as "NVHPC 21.5".
    /// The file has shown that it lacks some results, as by its own totals, or that its run may not have ended.
    bool isPartial = false;

    /// Returns what is still unknown, such as "no compiler version and no target", or an empty string.
    QString lack() const;
    CellKey cellKeyOf(const QString& compiler, const QString& target) const;
};

struct ParsedSuiteFile {
    SuiteFile file;
    QList<TestAttempt> results; ///< Later attempts at a test come after earlier ones.
};

Result<> validate(const SuiteLabels& labels);

/// Returns the signature that groups failures into buckets, such as "reject: error: ...". It has the same form as in a
/// finding's `Summary`. Failures without a useful message share a signature only within one test file. The signature is
/// empty for a result that needs no explanation.
QString signatureOf(const TestAttempt& result);
/// Returns true if the signature was made of a message, and not of a test's name for lack of one.
bool signatureHasMessage(const QString& signature);
/// Returns the line of a failure's output that its signature was made of, in the tool's own words. It lacks only the
/// file and line that it starts with.
QString messageOfFailure(const QString& output);

/// The output of a test starts with this if Faultline ran it, and the run does not count. The reason follows.
inline const QString noResultMark = u"No result: "_s;
/// The output of a test ends with this and a number if Faultline ran it and saw it crash.
inline const QString signalMark = u"(It was ended by signal "_s;
/// The `TestAttempt::source` of a test that Faultline ran starts with this.
inline const QString ownSourceMark = u"files "_s;
/// This reason is followed by the compiler's warning.
inline const QString ignoredDirectiveReason = u"the compiler ignored a directive: "_s;

/// The triager's decision about all failures with one signature. It also applies to later imports.
struct BucketRuling {
    QString signature;
    QString finding; ///< The bucket is linked to this finding. If the id is empty, the bucket is dismissed.
    QString why;
    QString author;
    QDateTime date;
};

} // namespace faultline
