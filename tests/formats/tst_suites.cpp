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
        QCOMPARE(report.file.format, format);
        QTEST(outcomes.join("; "), "expected");
        QCOMPARE(reportOf("\xEF\xBB\xBF" + suiteSample(format).replace("\n", "\r\n") + "\r\n").file.digest,
                 report.file.digest);
    }

    void aFileThatIsCutShortIsNamed()
    {
        for (const QString& format : suiteSamples.keys()) {
            QStringList warnings;
            const QByteArray bytes = suiteSample(format);
            VERIFY_CONTAINS(
                errorOf(suites::read("the file", bytes.left(format == "DejaGnu" ? 70 : bytes.size() - 20), warnings)),
                "the file:");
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
