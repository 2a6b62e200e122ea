#include "models/formats/gzip.h"
#include "models/formats/report.h"
#include "models/formats/suiteresults/readers.h"
#include "models/formats/suiteresults/suitefile.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

using namespace faultline;
using namespace faultline::test;

namespace {

ParsedSuiteFile reportOf(const QByteArray& bytes)
{
    QStringList warnings;
    return must(suites::read("f", bytes, warnings));
}

QString warningsOf(const QByteArray& bytes)
{
    QStringList warnings;
    must(suites::read("f", bytes, warnings));
    return warnings.join('\n');
}

/// Returns the text with double quotes in place of single ones.
QByteArray requoted(QByteArray text)
{
    return text.replace('\'', '"');
}

Table tableOf(const QString& text)
{
    return {"<b>T</b>", {}, {"A|B"}, 1, [text](qsizetype, qsizetype) { return Table::Entry{text}; }};
}

} // namespace

class SuitesTest : public QObject
{
    Q_OBJECT

private slots:
    void outcomes_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("OpenMP V&V")
            << "tests/4.5/a.c=pass; tests/b.c=host-fallback; bugs/c.c=compile-fail; bugs/d.c=timeout; bugs/e.c=skipped";
        QTest::newRow("OpenACC V&V")
            << "a.c T1=pass; a.c T2=run-fail; a.c T3=timeout; a.c T4=skipped; a.c T5=unresolved";
        QTest::newRow("lit")
            << "api/a.c=pass; b.c=expected-fail; c.c=flaky-pass; d.c=skipped; e.c=unexpected-pass; f.c=unresolved";
        QTest::newRow("JUnit") << "dir/a.c=pass; b.c=fail; c.c=expected-fail; d=skipped; e=timeout";
        QTest::newRow("DejaGnu")
            << "c/a.c -O2 (test for excess errors)=pass; c/a.c -O2 execution test=run-fail; c/b.c execution test=timeout; "
               "c/c.c x=expected-fail; c/c.c x #2=pass; c/d.c (internal compiler error)=compile-fail; c/a.c [unix/-m32]=skipped";
        for (const char* format : {"CTest", "JUnit from CTest"}) {
            QTest::newRow(format)
                << "ok=pass; bad=fail; slow=timeout; unbuilt=compile-fail; needy=fail; off=skipped; code=skipped; words=skipped";
        }
        QTest::newRow("DejaGnu from a log")
            << "d/a.c (test for errors, line 1)=pass; d/a.c (test for excess errors)=compile-fail; "
               "d/b.c execution test=pass; d/c.c execution test=run-fail; a plain copy=fail";
        QTest::newRow("DejaGnu from a mail") << "d/a.f90 execution test=run-fail";
        QTest::newRow("ReFrame")
            << "A=pass; B=compile-fail; C=run-fail; D=skipped; E=expected-fail; F=unresolved; C=flaky-pass";
    }

    void outcomes()
    {
        const QString format = QTest::currentDataTag();
        const ParsedSuiteFile report = reportOf(suiteSample(format));
        QStringList outcomes;
        for (const TestAttempt& result : report.results) {
            outcomes << result.test + '=' + keyOf(result.outcome);
        }
        QCOMPARE(report.file.format, format.section(" from ", 0, 0));
        QTEST(outcomes.join("; "), "expected");
        for (const QByteArray& same : {QByteArray("\xEF\xBB\xBF" + suiteSample(format).replace("\n", "\r\n") + "\r\n"),
                                       gzipped(suiteSample(format))}) {
            QCOMPARE(reportOf(same).file.digest, report.file.digest);
            QCOMPARE(reportOf(same).file.textDigest, report.file.textDigest);
        }
    }

    void aFileThatIsCutShortIsNamed()
    {
        for (const QString& format : suiteSamples.keys()) {
            QStringList warnings;
            const QByteArray bytes = suiteSample(format);
            VERIFY_CONTAINS(
                errorOf(suites::read("the file", bytes.left(format.startsWith("DejaGnu") ? 70 : bytes.size() - 20),
                                     warnings)),
                "the file:");
            VERIFY_CONTAINS(errorOf(suites::read("the file", gzipped(bytes).chopped(4), warnings)),
                            "the file: the gzipped data is cut short");
        }
    }

    void whatAFileCannotTellIsSaid()
    {
        QStringList warnings;
        must(suites::read("f", suiteSample("JUnit"), warnings));
        must(suites::read("f", suiteSample("DejaGnu").replace("\t\t2", "\t\t900"), warnings));
        VERIFY_CONTAINS(warnings.value(0), "expected failure as a pass");
        VERIFY_CONTAINS(warnings.value(1), "counts 900 passes and lists 2");
        const SuiteFile acc = reportOf(suiteSample("OpenACC V&V")).file;
        QCOMPARE(acc.lack(), "no compiler version and no target");
        QCOMPARE(acc.cellKeyOf("nvc", "").label(), "nvc unknown, unknown");
        QCOMPARE((SuiteFile{.labels = {"23.1", "CPU"}}.cellKeyOf("nvc", "").label()), "nvc 23.1, CPU");
        QCOMPARE((SuiteFile{.labels = {"X 1", "CPU"}}.cellKeyOf("cc 8.6.5", "s").label()), "cc 8.6.5, s");
    }

    void bothOfCTestsFilesGiveTheSameResults()
    {
        const ParsedSuiteFile dashboard = reportOf(suiteSample("CTest"));
        QCOMPARE(dashboard.file.digest, reportOf(suiteSample("JUnit from CTest")).file.digest);
        QCOMPARE(dashboard.results[1].suite, "CTest");
        QCOMPARE(dashboard.results[1].log, (TestLog{"/b/bad", "SEGFAULT\nerror: boom"}));
        VERIFY_CONTAINS(warningsOf(suiteSample("CTest").replace(">eJ", ">AA")),
                        "compressed output of a test is damaged");
    }

    void aLogKeepsWhatExplainsAFailure()
    {
        const ParsedSuiteFile log = reportOf(suiteSample("DejaGnu from a log"));
        QCOMPARE(log.results[0].log, TestLog());
        QCOMPARE(log.results[1].log, (TestLog{"gcc -Werror d/a.c", "a.c:2: error: surprise"}));
        QCOMPARE(log.results[3].log.output, "PASS: third step\nlibgomp: assertion failed");
        QCOMPARE(log.file.proposedToolchain, "GCC 14.1.0");
        QCOMPARE(reportOf("=== t tests ===\nspawn ./a\r\nPASS: d/own.c\r\nFAIL: d/a.c execution test\n").results.size(),
                 1);
    }

    void aMailNamesItsCompilerAndPlatform()
    {
        const ParsedSuiteFile mail = reportOf(suiteSample("DejaGnu from a mail"));
        QCOMPARE(mail.file.lack(), "");
        QCOMPARE(mail.file.cellKeyOf(mail.results[0].compiler, mail.results[0].target).label(),
                 "GCC 14.1.0, x86_64-pc-linux-gnu");
        QCOMPARE(warningsOf(suiteSample("DejaGnu from a mail")),
                 "f: it counts 1200 passes and lists 0. The others are not imported, so its pass rate is too low.");
    }

    void aFilesOwnTotalsAreChecked()
    {
        const QList<std::tuple<QString, const char*, const char*, QString>> cases{
            {"JUnit from CTest", "tests=\"8\"", "tests=\"9\"", "counts 9 tests in “Linux-g++-12” and lists 8"},
            {"JUnit from CTest", "failures=\"2\"", "failures=\"3\"", "counts 3 failures"},
            {"CTest", "<TestList>", "<TestList><Test>./lost</Test>", "counts 9 tests and lists 8"},
            {"DejaGnu from a log", "FAIL: a plain copy", "", "counts 3 unexpected failures and lists 2"},
            {"DejaGnu from a log", "# of unexpected failures\t3", "", "counts 0 unexpected failures and lists 3"},
            {"ReFrame", "[{\"testcases\"", "[{\"num_cases\": 7, \"testcases\"", "counts 7 test cases and lists 6"},
            {"OpenACC V&V", "[{}]", "[{\"a.c\": {\"num tests\": 6}}]", "counts 6 sub-tests of a.c and lists 5"}};
        for (const auto& [format, before, after, warning] : cases) {
            QCOMPARE(warningsOf(suiteSample(format)), "");
            VERIFY_CONTAINS(warningsOf(suiteSample(format).replace(before, after)), warning);
        }
        VERIFY_CONTAINS(warningsOf(suiteSample("DejaGnu from a log").chopped(100)), "ends before its summary");
    }

    void aPassAfterAFailureInOneFileIsFlaky()
    {
        for (
            const char* file :
            {"{'__version__': [], 'tests': [{'name': 'a', 'code': 'FAIL'}, {'name': 'a', 'code': 'PASS'}]}",
             "<testsuite><testcase name='a'><error/></testcase><testcase name='a'/></testsuite>",
             "<testsuite><testcase name='a'><flakyFailure/></testcase></testsuite>",
             "<Site><Testing><Test Status='failed'><Name>a</Name></Test><Test Status='passed'><Name>a</Name></Test></Testing></Site>",
             "FAIL: a.c\nPASS: a.c\n",
             "[{'Test name': 'a', 'Compiler result': 'FAIL'}, {'Test name': 'a', 'Runtime result': 'PASS'}]"}) {
            QCOMPARE(reportOf(requoted(file)).results.last().outcome, TestOutcome::FlakyPass);
        }
        const ParsedSuiteFile newestFirst = reportOf(requoted(
            "<testsuites><testsuite timestamp='2026-01-02T00:00:00'><testcase name='a'/></testsuite>"
            "<testsuite timestamp='2026-01-01T00:00:00'><testcase name='a'><failure/></testcase></testsuite></testsuites>"));
        QCOMPARE(newestFirst.results.first().outcome, TestOutcome::FlakyPass);
    }

    void aStrayByteRefusesNoFile()
    {
        const QByteArray stray = QByteArray("one\xFF\x01\t\xEF\xBF\xBF") + '\0';
        for (const QByteArray& file :
             {requoted("{'__version__': [], 'tests': [{'name': 'a', 'code': 'FAIL', 'output': '" + stray +
                       "\\udc80\\ud83d\\ud83d\\ude00 é'}]}"),
              requoted("<testsuite><testcase name='a'><failure>" + stray +
                       "&#0;&#x1f;&#x1F600; é</failure></testcase></testsuite>"),
              QByteArray("spawn ./a\n" + stray + "😀 é\nFAIL: d/a.c execution test\n")}) {
            const QString output = reportOf(file).results.first().log.output;
            QVERIFY2(output.startsWith("one�") && output.endsWith("😀 é"), qPrintable(output));
        }
    }

    void aLargeFileLosesNothingBetweenItsPieces()
    {
        constexpr int tests = 6000;
        const QByteArray output = "error: é, \\\" > é, é, é, é, é, é, é, é, é";
        QByteArray lit = requoted("{'__version__': [], 'tests': [{}");
        QByteArray junit = "<testsuite>";
        QByteArray log;
        for (int test = 0; test < tests; ++test) {
            const QByteArray name = "d/" + QByteArray::number(test) + ".c";
            lit += requoted(",{'name': '" + name + "', 'code': 'FAIL', 'output': '" +
                            QByteArray(output).replace("\\", "\\\\\\") + "'}");
            junit += requoted("<testcase name='" + name + "'><failure>" + output + "</failure></testcase>");
            log += "spawn x\n" + output + "\nFAIL: " + name + '\n';
        }
        for (const QByteArray& file : QByteArrayList{lit + "]}", junit + "</testsuite>", log}) {
            const QList<TestAttempt> results = reportOf(file).results;
            QCOMPARE(results.size(), tests);
            for (int test = 0; test < tests; ++test) {
                QCOMPARE(results[test].test + results[test].log.output, QString("d/%1.c").arg(test) + output);
            }
        }
    }

    void deepNestingIsRefused()
    {
        QStringList warnings;
        VERIFY_CONTAINS(errorOf(suites::read("f", "{\"__version__\": " + QByteArray(100000, '['), warnings)),
                        "f:1: nested deeper");
    }

    void theValidationSuitesNameTheirSpecifications()
    {
        const QList<TestAttempt> omp =
            reportOf(suiteSample("OpenMP V&V").replace("\"tests/b.c\"", "\"tests/b.c\", \"OMP version\": \"5.1\""))
                .results;
        QCOMPARE((QStringList{omp[0].spec, omp[1].spec, omp[2].spec}), (QStringList{"OpenMP 4.5", "OpenMP 5.1", ""}));
        const TestAttempt acc =
            reportOf(
                suiteSample("OpenACC V&V")
                    .replace(
                        "[{}]",
                        requoted(
                            "[{'a.c': {'tests': {'1': {'versions': ['2.0', '2.5'], 'content': ['int a;\\n', 'int b;']}}}}]")))
                .results.first();
        QCOMPARE(acc.spec, "OpenACC 2.0");
        QCOMPARE(acc.log.program, "int a;\nint b;\n");
    }

    void aVersionIsProposedOnlyIfTheOutputsAgree()
    {
        const auto proposal = [](const QByteArray& output) {
            return reportOf(requoted("<testsuite><testcase name='a'><failure>" + output +
                                     "</failure></testcase></testsuite>"))
                .file.proposedToolchain;
        };
        QCOMPARE(proposal("NVC++/x86-64 Linux 21.5-0: compilation aborted"), "NVHPC 21.5");
        QCOMPARE(proposal("clang version 19.1.7"), "LLVM 19.1.7");
        QCOMPARE(proposal("clang version 19.1.7\nclang version 18.1.0"), "");
        QCOMPARE(proposal("error: needs OpenMP version 5.0"), "");
    }

    void anOpenMpTestThatSaysItFailedHasNotPassed()
    {
        const QByteArray file =
            requoted("[{'Test path': 'tests/a.c', 'Compiler result': 'PASS', 'Runtime result': 'PASS', "
                     "'Runtime output': '[OMPVV_RESULT: a.c] Test failed on the device.'}]");
        QCOMPARE(reportOf(file).results[0].outcome, TestOutcome::RunFail);
    }

    void aLinkErrorIsKnownByItsSymbol()
    {
        const auto failure = [](const QString& symbol) {
            return TestAttempt{
                .outcome = TestOutcome::CompileFail,
                .log = {.output =
                            "/usr/bin/ld: /tmp/x.o: in function `main':\na.c:(.text+0x16): undefined reference to `" +
                            symbol + "'\ncollect2: error: ld returned 1 exit status"}};
        };
        QCOMPARE_NE(signatureOf(failure("omp_alloc")), signatureOf(failure("acc_wait")));
        QCOMPARE(messageOfFailure(failure("acc_wait").log.output), "undefined reference to `acc_wait'");
        QCOMPARE(messageOfFailure("\nlibgomp: no device is available\n"), "libgomp: no device is available");
    }

    void colourCodesLeaveNoDebris()
    {
        QCOMPARE(reportOf(suiteSample("JUnit")).results[1].log.output, "b.c:1: error: a[10m]\nmore");
    }

    void bucketsTellMessagesApartAndNotTheirPlaces()
    {
        const auto signature = [](const QString& test, const QString& output) {
            return signatureOf(
                TestAttempt{.test = test, .outcome = TestOutcome::CompileFail, .log = {.output = output}});
        };
        QCOMPARE(signature("a.c", "/x/a.c:3: warning: no error here\n/x/a.c:7: error: bad clause"),
                 signature("b.c", "b.c:9: error: bad clause"));
        const QString heading = "CC-1 craycc: ERROR File = a.c, Line = 3\n";
        QCOMPARE_NE(signature("a.c", heading + "one thing"), signature("a.c", heading + "another"));
        QCOMPARE_NE(signature("a.c", "Error detected :: File 'p/one.c'"),
                    signature("a.c", "Error detected :: File 'p/two.c'"));
        QCOMPARE_NE(signature("a.c", ""), signature("b.c", ""));
        QCOMPARE(signature("a.c", "a.c:1:1: sorry, unimplemented: ‘requires’"),
                 signature("b.c", "b.c:2:1: sorry, unimplemented: 'requires'"));
        const QString crash =
            "PLEASE submit a bug report\nStack dump:\n0.\tProgram arguments: clang -cc1 -ferror-limit 19\n"
            " #4 0x00007f clang::%1(clang::Type const*) (/usr/lib/libclang-cpp.so+0x1)\n"
            "clang: error: unable to execute command: Segmentation fault\n";
        QCOMPARE_NE(signature("a.c", crash.arg("getTypeInfo")), signature("a.c", crash.arg("emitTarget")));
    }

    void dates()
    {
        const QDateTime moment = QDateTime::fromString("2018-04-03T23:02:36Z", Qt::ISODate);
        for (const char* text :
             {"Tue Apr  3 19:02:36 EDT 2018", "Tue 03 Apr 2018 07:02:36 PM EDT", "Tue Apr 3 23:02:36 2018",
              "Tue Apr  3 07:02:36 PM EDT 2018", "2018-04-04T00:02:36+0100", "2018-04-03T23:02:36"}) {
            QCOMPARE(suites::dateIn(text), moment);
        }
    }

    void aReportKeepsTextAsText()
    {
        QCOMPARE(report::csv(tableOf("=HYPERLINK(\"x\",1)")), "A|B\r\n\"'=HYPERLINK(\"\"x\"\",1)\"\r\n");
        for (const QString formula : {"+1", "-O2", "@x", " =1"}) {
            QCOMPARE(report::csv(tableOf(formula)), "A|B\r\n'" + formula + "\r\n");
        }
        QCOMPARE(report::markdown(tableOf("2**32 | `x`\n<i>")),
                 "# \\<b\\>T\\</b\\>\n\n| A\\|B |\n| --- |\n| 2\\*\\*32 \\| \\`x\\` \\<i\\> |\n");
        const QString html = report::html(tableOf("<script>%1&"));
        VERIFY_CONTAINS(html, "<td>&lt;script&gt;%1&amp;</td>");
        QVERIFY(!html.contains("<b>"));
    }
};

QTEST_GUILESS_MAIN(SuitesTest)
#include "tst_suites.moc"
