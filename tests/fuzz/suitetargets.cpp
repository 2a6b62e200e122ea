#include "models/domain/suites/testjudge.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace faultline::fuzz {
namespace {

/// Puts the input into a folder of each layout as a test and as a header, and then judges it as that test's output.
void takeSuiteFolder(const QByteArray& input)
{
    for (const QString header : {"ompvv/ompvv.h", "Tests/acc_testsuite.h", "include/own.h"}) {
        const QString folder = header.startsWith("Tests") ? "Tests/" : "tests/5.0/";
        const Result<TestSuite> suite =
            TestSuite::of({.folder = "/suite"}, {SourceFile::of(header, input), SourceFile::of(folder + "a.c", input),
                                                 SourceFile::of(folder + "b.F90", input)});
        for (const SuiteTest& test : suite ? suite->tests : QList<SuiteTest>()) {
            require(suite->testNamed(test.name) != nullptr, "a test is found by its name");
            require(languageOf(test.program.files).has_value(), "a test has a file to compile");
            const TestFindings found = judgeTest(*suite, test, true, {Run{.observation = {Stage::RunOk, 0, input}}});
            require(found.attempts.last().outcome != TestOutcome::Pass || !input.contains(" Test failed "),
                    "a test that says that it failed has not passed");
            require(!found.failure || validate(found.failure->check).has_value(), "a failure's check is valid");
        }
    }
}

QByteArrayList suiteFolderSeeds()
{
    QByteArrayList seeds{
        "#include <../include/own.h>\n#include \"a.c\"\nint main() { puts(\" Test failed \"); }\nFAIL\n"};
    for (const QString name : {"openacc/Tests/mask.c", "openacc/Tests/total.F90", "openmp/tests/5.1/test_masked.F90"}) {
        seeds << test::readBytes(test::fixturePath("suites/" + name));
    }
    return seeds;
}

} // namespace

QList<Target> suiteFolderTargets()
{
    return {{"suite-folder", takeSuiteFolder, suiteFolderSeeds}};
}

} // namespace faultline::fuzz
