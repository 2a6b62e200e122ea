#include "models/formats/report.h"
#include "models/formats/suites/readers.h"
#include "models/formats/suites/suitefile.h"
#include "tests/support/files.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// Made-up results in each format's own shape. Single quotes stand for double ones.
const QMap<QString, QByteArray> files{
    {"OpenMP V&V",
     "var jsonResults = [\n"
     "{'Test path': '/x/tests/vv/tests/4.5/a.c', 'Compiler name': 'cc 8.6.5 ', 'Test system': 's', 'Compiler result': 'PASS',"
     " 'Runtime result': 'PASS', 'Runtime output': 'Test passed on the host, at first\\n[OMPVV_RESULT: a.c] Test passed on the device.'},\n"
     "{'Test path': 'tests/b.c', 'Compiler result': 'PASS', 'Runtime result': 'PASS', 'Runtime output': '\\u001b[0;31m[OMPVV_RESULT: b.c] Test passed on the host.\\u001b[0m'},\n"
     "{'Test path': 'bugs/c.c', 'Compiler result': 'FAIL', 'Runtime result': ''},\n"
     "{'Test path': 'bugs/d.c', 'Compiler result': 'PASS', 'Runtime result': 'FAIL', 'Runtime output': 'FAIL: TEST HAS TIMEOUT'},\n"
     "{'Test path': 'bugs/e.c', 'Compiler result': 'PASS', 'Runtime result': 'PASS', 'Runtime output': '[OMPVV_RESULT: e.c] Test skipped.'}\n];\n"},
    {"OpenACC V&V",
     "var jsonResults={'configs': [{'id': 1, 'CC': '/o/nvc'}], 'systems': [{'id': 1, 'name': null}], 'testsuites': [{}],\n"
     "'runs': {'a.c': [{'compilation': {'result': 0}, 'runtime': {'result': 2}}, {'compilation': {'result': 0}, 'runtime': {'result': -1}}]},\n"
     "'summary': {'1': {'1': {'1': {'a.c': {'1': {'result': 'Pass', 'run_index': 0}, '2': {'result': 'Runtime Failure', 'run_index': 0},\n"
     "'3': {'result': 'Runtime Error', 'run_index': 1}, '4': {'result': 'Excluded From Run', 'run_index': -1},\n"
     "'5': {'result': 'Unknown Section Result', 'run_index': 99}}}}}}};\n"},
    {"lit",
     "{'__version__': [19, 1, 0], 'elapsed': 1, 'tests': [\n{'name': 'offload :: amdgcn :: api/a.c', 'code': 'PASS'},\n"
     "{'name': 's :: b.c', 'code': 'XFAIL'}, {'name': 's :: c.c', 'code': 'FLAKYPASS'}, {'name': 's :: d.c', 'code': 'UNSUPPORTED'},\n"
     "{'name': 's :: e.c', 'code': 'XPASS'}, {'name': 's :: f.c', 'code': 'NEW'}]}\n"},
    {"JUnit",
     "<?xml version='1.0'?>\n<testsuites><testsuite name='s'>\n<testcase classname='s.dir' name='a.c'/>\n"
     "<testcase classname='s.s' name='b.c'><failure><![CDATA[[01m[Kb.c:1:[m[K \x1b[31merror: a[10m]\nmore]]></failure></testcase>\n"
     "<testcase classname='s.s' name='c.c'><skipped type='pytest.xfail'/></testcase>\n"
     "<testcase name='d' status='notrun'/><testcase name='e'><failure message='Timeout'/></testcase>\n</testsuite></testsuites>\n"},
    {"DejaGnu",
     "Test run by u on Tue Apr  3 19:02:36 2018\n\t\t=== libgomp tests ===\nRunning target unix\n"
     "PASS: c/a.c -O2  (test for excess errors)\nFAIL: c/a.c -O2  execution test\nWARNING: program timed out.\nFAIL: c/b.c execution test\n"
     "XFAIL: c/c.c x\nPASS: c/c.c x\nFAIL: /src/testsuite/c/d.c (internal compiler error: in f, at g.cc:1)\n"
     "Running target unix/-m32\nUNSUPPORTED: c/a.c\n# of expected passes\t\t2\n"},
    {"ReFrame",
     "{'session_info': {'time_start': '2025-01-02T03:04:05+0100'}, 'runs': [{'testcases': [\n"
     "{'name': 'A', 'system': 'x:gpu', 'environment': 'gnu', 'result': 'success'},\n"
     "{'name': 'B', 'result': 'fail', 'fail_phase': 'compile_wait'}, {'name': 'C', 'result': 'fail', 'fail_phase': 'sanity'},\n"
     "{'name': 'D', 'result': 'fail_deps'}, {'name': 'E', 'result': 'xfail'}, {'name': 'F', 'result': 'abort'}]},\n"
     "{'testcases': [{'name': 'C', 'result': 'pass'}]}]}\n"},
};

QByteArray fileOf(const QString& format)
{
    return QByteArray(files[format]).replace('\'', '"');
}

SuiteReport reportOf(const QByteArray& bytes)
{
    QStringList warnings;
    return must(suites::read("f", bytes, warnings));
}

Sheet sheetOf(const QString& text)
{
    return {"<b>T</b>", {}, {"A|B"}, 1, [text](qsizetype, qsizetype) { return Sheet::Entry{text}; }};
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
        QTest::newRow("ReFrame")
            << "A=pass; B=compile-fail; C=run-fail; D=skipped; E=expected-fail; F=unresolved; C=flaky-pass";
    }

    void outcomes()
    {
        const QString format = QTest::currentDataTag();
        const SuiteReport report = reportOf(fileOf(format));
        QStringList outcomes;
        for (const TestResult& result : report.results) {
            outcomes << result.test + '=' + keyOf(result.outcome);
        }
        QCOMPARE(report.file.format, format);
        QTEST(outcomes.join("; "), "expected");
        QCOMPARE(reportOf("\xEF\xBB\xBF" + fileOf(format).replace("\n", "\r\n") + "\r\n").file.digest,
                 report.file.digest);
    }

    void aFileThatIsCutShortIsNamed()
    {
        for (const QString& format : files.keys()) {
            QStringList warnings;
            const QByteArray bytes = fileOf(format);
            VERIFY_CONTAINS(
                errorOf(suites::read("the file", bytes.left(format == "DejaGnu" ? 70 : bytes.size() - 20), warnings)),
                "the file:");
        }
    }

    void whatAFileCannotTellIsSaid()
    {
        QStringList warnings;
        must(suites::read("f", fileOf("JUnit"), warnings));
        must(suites::read("f", fileOf("DejaGnu").replace("\t\t2", "\t\t900"), warnings));
        VERIFY_CONTAINS(warnings.value(0), "expected failure as a pass");
        VERIFY_CONTAINS(warnings.value(1), "counts 900 passes and lists 2");
        const SuiteFile acc = reportOf(fileOf("OpenACC V&V")).file;
        QCOMPARE(acc.lack(), "no compiler version and no target");
        QCOMPARE(acc.placeOf("nvc", "").label(), "nvc unknown, unknown");
        QCOMPARE((SuiteFile{.labels = {"23.1", "CPU"}}.placeOf("nvc", "").label()), "nvc 23.1, CPU");
        QCOMPARE((SuiteFile{.labels = {"X 1", "CPU"}}.placeOf("cc 8.6.5", "s").label()), "cc 8.6.5, s");
    }

    void colourCodesLeaveNoDebris()
    {
        QCOMPARE(reportOf(fileOf("JUnit")).results[1].log.output, "b.c:1: error: a[10m]\nmore");
    }

    void bucketsTellMessagesApartAndNotTheirPlaces()
    {
        const auto signature = [](const QString& test, const QString& output) {
            return signatureOf(
                TestResult{.test = test, .outcome = TestOutcome::CompileFail, .log = {.output = output}});
        };
        QCOMPARE(signature("a.c", "/x/a.c:3: warning: no error here\n/x/a.c:7: error: bad clause"),
                 signature("b.c", "b.c:9: error: bad clause"));
        const QString heading = "CC-1 craycc: ERROR File = a.c, Line = 3\n";
        QCOMPARE_NE(signature("a.c", heading + "one thing"), signature("a.c", heading + "another"));
        QCOMPARE_NE(signature("a.c", "Error detected :: File 'p/one.c'"),
                    signature("a.c", "Error detected :: File 'p/two.c'"));
        QCOMPARE_NE(signature("a.c", ""), signature("b.c", ""));
    }

    void dates()
    {
        const QDateTime moment = QDateTime::fromString("2018-04-03T23:02:36Z", Qt::ISODate);
        for (const char* text : {"Tue Apr  3 19:02:36 EDT 2018", "Tue 03 Apr 2018 07:02:36 PM EDT",
                                 "Tue Apr 3 23:02:36 2018", "2018-04-04T00:02:36+0100", "2018-04-03T23:02:36"}) {
            QCOMPARE(suites::dateIn(text), moment);
        }
    }

    void aReportKeepsTextAsText()
    {
        QCOMPARE(report::csv(sheetOf("=HYPERLINK(\"x\",1)")), "A|B\r\n\"'=HYPERLINK(\"\"x\"\",1)\"\r\n");
        for (const QString formula : {"+1", "-O2", "@x", " =1"}) {
            QCOMPARE(report::csv(sheetOf(formula)), "A|B\r\n'" + formula + "\r\n");
        }
        QCOMPARE(report::markdown(sheetOf("2**32 | `x`\n<i>")),
                 "# \\<b\\>T\\</b\\>\n\n| A\\|B |\n| --- |\n| 2\\*\\*32 \\| \\`x\\` \\<i\\> |\n");
        const QString html = report::html(sheetOf("<script>%1&"));
        VERIFY_CONTAINS(html, "<td>&lt;script&gt;%1&amp;</td>");
        QVERIFY(!html.contains("<b>"));
    }
};

QTEST_GUILESS_MAIN(SuitesTest)
#include "tst_suites.moc"
