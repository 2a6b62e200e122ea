#include "models/domain/suites/testsuite.h"

#include "models/domain/base/sha256.h"
#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"
#include "models/domain/compare/suite.h"
#include "models/domain/finding/vendor.h"
#include "models/domain/program/dependencies.h"
#include "models/domain/suites/layouts.h"

#include <QDir>

namespace faultline {
namespace {

constexpr int usualTestSeconds = 60;
constexpr int usualCommandSeconds = 3600;

/// A pattern may be for the test's whole name, its file, its file without the folders, or one of those folders.
bool isChosenBy(const QList<QRegularExpression>& patterns, const SuiteTest& test)
{
    static const QRegularExpression subTest(uR"( T\d+$)"_s);
    const QString file = QString(test.name).remove(subTest);
    QStringList names{test.name, file, file.section(u'/', -1)};
    for (qsizetype slash = file.indexOf(u'/'); slash > 0; slash = file.indexOf(u'/', slash + 1)) {
        names << file.first(slash);
    }
    return std::ranges::any_of(patterns,
                               [&](const QRegularExpression& pattern) { return names.indexOf(pattern) >= 0; });
}

/// Returns an error if the files are a part of a V&V checkout, and so lack its headers.
Result<> checkForHeaders(const SuiteSource& source, const QList<SourceFile>& files)
{
    static const QRegularExpression header(uR"(^(?:ompvv\.(?:h|F90)|acc_testsuite\.F?h)$)"_s);
    QStringList present;
    std::ranges::transform(files, std::back_inserter(present),
                           [](const SourceFile& file) { return file.name.section(u'/', -1); });
    for (const SourceFile& file : files) {
        if (const QString name = includedNames(file.text).filter(header).value(0);
            !name.isEmpty() && !present.contains(name)) {
            return fail(
                u"%1 includes %2, which is not in %3. Choose the top folder of the suite, and then only some of its "
                "tests."_s.arg(file.name, name, source.place()));
        }
    }
    return {};
}

/// Many projects have a folder called "tests", so such a folder is named together with the one that holds it.
QString nameOfFolder(const QString& folder)
{
    static const QRegularExpression common(
        uR"((?:^|/)(?:(?:unit|regression)?[-_]?test(?:s|ing|[-_]?suite)?|suite|checks?|examples|programs|src|t)$)"_s,
        anyCase);
    const QString path = QDir::cleanPath(folder);
    return path.section(u'/', path.contains(common) ? -2 : -1, -1, QString::SectionSkipEmpty);
}

/// Two results of a test can be compared only if this is the same for both. It covers all that the user can change.
QString digestOfTest(const SuiteTest& test, const SuiteSource& source, const QList<SourceFile>& files)
{
    QByteArray all = QStringList{source.flags.simplified(), source.command, source.resultFile}.join(u'\f').toUtf8();
    for (const SourceFile& file : source.command.isEmpty() ? test.program.files : files) {
        all += '\f' + (file.isBinary() ? file.original : file.text.toUtf8());
    }
    return ownSourceMark + sha256HexOf(all);
}

} // namespace

Result<> validate(const SuiteSource& source)
{
    if (source.folder.isEmpty()) {
        return fail(u"Choose the suite's folder."_s);
    }
    if (source.seconds < 0 || source.retries < 0 || source.retries > mostRetries) {
        return fail(
            u"The time limit is a whole number of seconds, and there can be 0 to %1 retries."_s.arg(mostRetries));
    }
    if (source.command.isEmpty() != source.resultFile.isEmpty()) {
        return fail(u"A command of your own goes together with the name of the result file that it leaves."_s);
    }
    if (source.resultFile.startsWith(u'/') || source.resultFile.startsWith(u'~') ||
        source.resultFile.split(u'/').contains(u"..")) {
        return fail(u"The command runs in a copy of the folder, so its result file must be a path inside that."_s);
    }
    if (!source.command.isEmpty() && !source.only.isEmpty()) {
        return fail(u"A command of your own chooses its tests itself, so it takes no pattern."_s);
    }
    return {};
}

Result<TestSuite> TestSuite::of(const SuiteSource& source, const QList<SourceFile>& files)
{
    TestSuite suite{source, layouts::layoutOf(source, files), nameOfFolder(source.folder), files};
    std::ranges::sort(suite.files, {}, &SourceFile::name);
    suite.files.erase(std::ranges::unique(suite.files, {}, &SourceFile::name).begin(), suite.files.end());
    switch (suite.layout) {
    case SuiteLayout::OpenMpVv:
        suite.name = u"OpenMP V&V"_s;
        suite.tests = layouts::openMpTests(suite.files);
        break;
    case SuiteLayout::OpenAccVv:
        suite.name = u"OpenACC V&V"_s;
        suite.tests = layouts::openAccTests(suite.files);
        break;
    case SuiteLayout::Programs:
        if (const Result<> whole = checkForHeaders(source, files); !whole) {
            return fail(whole);
        }
        suite.tests = layouts::programTests(suite.files);
        break;
    case SuiteLayout::Command: suite.tests = {layouts::commandTest(source, suite.name, suite.files)}; break;
    }
    if (suite.tests.isEmpty()) {
        return fail(u"%1 holds no test: no Fortran, C or C++ file there has a main program."_s.arg(source.place()));
    }
    std::ranges::sort(suite.tests, {}, &SuiteTest::name);
    const QString example = suite.tests.first().name;
    QList<QRegularExpression> patterns;
    for (const QString& pattern : source.only) {
        patterns << QRegularExpression::fromWildcard(QDir::cleanPath(pattern), Qt::CaseSensitive,
                                                     QRegularExpression::NonPathWildcardConversion);
    }
    suite.tests.removeIf([&](const SuiteTest& test) { return !patterns.isEmpty() && !isChosenBy(patterns, test); });
    if (suite.tests.isEmpty()) {
        return fail(u"No test of %1 matches “%2”. Their names are like %3."_s.arg(
            suite.name, source.only.join(u"” or “"_s), example));
    }
    for (SuiteTest& test : suite.tests) {
        test.source = digestOfTest(test, source, suite.files);
    }
    return suite;
}

const SuiteTest* TestSuite::testNamed(const QString& testName) const
{
    const auto found = std::ranges::lower_bound(tests, testName, {}, &SuiteTest::name);
    return found != tests.end() && found->name == testName ? &*found : nullptr;
}

Variant TestSuite::variantOf(const SuiteTest& test, const Toolchain& toolchain, bool device) const
{
    static const QRegularExpression optimisation(uR"((?:^|\s)-O)"_s);
    const bool isCommand = layout == SuiteLayout::Command;
    const int usualSeconds = isCommand ? usualCommandSeconds : usualTestSeconds;
    Variant variant{.program = test.program,
                    .check = {.expect = test.reportsResult ? u"out:Test passed"_s : u"ok"_s,
                              .symptoms = {u"re:[Tt]est (?:failed|skipped)|FAIL"_s},
                              .runSeconds = source.seconds > 0 ? source.seconds : usualSeconds},
                    .flags = source.flags,
                    .extras = {.variables = test.variables}};
    if (isCommand) {
        return variant;
    }
    const bool isFortran = test.program.language == Language::Fortran;
    QStringList flags = test.flags;
    if (layout == SuiteLayout::OpenMpVv && !source.flags.contains(optimisation)) {
        flags << u"-O3"_s; // The suite's own makefile builds at this level.
    }
    if (!isFortran) {
        flags << u"-lm"_s;
    }
    variant.flags = (shell::joined(flags) + u' ' + source.flags).trimmed();

    const std::optional<Vendor> vendor = vendorOf(toolchain.family);
    QStringList ofGcc = isFortran ? QStringList{u"-ffree-line-length-none"_s} : QStringList();
    if (device && vendor == Vendor::Gcc) {
        ofGcc << u"-foffload=-lm"_s;
    }
    if (!ofGcc.isEmpty()) {
        variant.extras.flags << ScopedFlags{vendor == Vendor::Gcc ? toolchain.family : u"GCC"_s, ofGcc.join(u' ')};
    }
    // Compilers that are built on LLVM refuse what is newer than their default version of OpenMP.
    if (layout == SuiteLayout::OpenMpVv && test.spec >= u"OpenMP 5" && !source.flags.contains(u"-fopenmp-version")) {
        variant.extras.flags << ScopedFlags{vendor == Vendor::Llvm || vendor == Vendor::Amd ? toolchain.family
                                                                                            : u"LLVM"_s,
                                            u"-fopenmp-version="_s + test.spec.right(3).remove(u'.')};
    }
    return variant;
}

QString TestSuite::label() const
{
    return u"%1, %2"_s.arg(name,
                           layout == SuiteLayout::Command ? u"by its own command"_s : counted(tests.size(), u"test"));
}

} // namespace faultline
