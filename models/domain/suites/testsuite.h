#pragma once

#include "models/domain/machine/suitesource.h"
#include "models/domain/program/reproducer.h"

namespace faultline {

/// The conventions by which a folder's tests are found, built and judged. docs/suites.md describes each.
enum class SuiteLayout { OpenMpVv, OpenAccVv, Programs, Command };

/// One program of a suite that Faultline can run. A suite with a command of its own has only one, which runs that.
struct SuiteTest {
    QString name;
    QString spec; ///< This is as in `TestAttempt`, and so is `source`.
    QString source;
    QString text;      ///< This is the text of the test's own file.
    QStringList paths; ///< It needs these files of the suite, or all if the list is empty.
    Reproducer program;
    QStringList flags;
    QStringList variables;
    bool reportsResult = false; ///< It prints an OMPVV result line before it ends.
    bool asksForDevice = false; ///< That line says truly whether it ran on the device.
    QString doubt;              ///< If this is set, it says why an exit status of 0 proves nothing.
};

/// The tests in a folder.
struct TestSuite {
    SuiteSource source;
    SuiteLayout layout = SuiteLayout::Programs;
    QString name;
    QList<SourceFile> files;
    QList<SuiteTest> tests; ///< They are sorted by name. Those that `SuiteSource::only` excludes are left out.

    /// Each file is named by its path in the folder. The error says why there is nothing to run.
    static Result<TestSuite> of(const SuiteSource& source, const QList<SourceFile>& files);

    const SuiteTest* testNamed(const QString& testName) const;
    /// Returns the test with the flags that its suite needs for this compiler, with or without a device.
    Variant variantOf(const SuiteTest& test, const Toolchain& toolchain, bool device) const;
    /// Returns true if results that are stored under this name of a suite are this one's.
    bool owns(const QString& suiteName) const { return suiteName == name || suiteName.startsWith(name + u": "_s); }
    /// Returns a text such as "OpenMP V&V, 781 tests".
    QString label() const;
};

using TestSuitePtr = std::shared_ptr<const TestSuite>;

/// Returns an error unless the settings can be used. It does not look at the folder.
Result<> validate(const SuiteSource& source);

/// A suite's own command runs in a copy of its folder, which has this name in the build folder.
inline const QString suiteCopyFolder = u"suite"_s;

} // namespace faultline
