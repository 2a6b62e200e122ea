#include "models/domain/finding/derive.h"
#include "models/domain/report/releasereport.h"
#include "models/formats/reports/pagehtml.h"
#include "models/formats/reports/pagetext.h"
#include "models/items/reportfile.h"
#include "tests/app/shell.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

#include <QImage>
#include <QTextDocument>

using namespace faultline;
using namespace faultline::test;

namespace {

using enum TestOutcome;

const Pairing gccPair{{"GCC", "1"}, {"GCC", "2"}};

/// Collects findings and suite results for two releases, and reports on them.
struct Release {
    SuiteResultsBuilder builder{{SuiteFile{.id = 1, .path = "/x/nightly.json"}}};
    QList<Finding> findings;

    void test(const QString& name, std::optional<TestOutcome> before, std::optional<TestOutcome> after,
              const QString& signature = {}, const QString& spec = {})
    {
        for (const auto& [outcome, compiler] : {std::pair(before, "GCC 1"), {after, "GCC 2"}}) {
            if (outcome) {
                builder.add({.file = 1, .outcome = *outcome, .date = 86400}, {"vv", name, spec}, compiler, "GPU",
                            tileOf(*outcome) == Tile::FailsLike ? signature : QString());
            }
        }
    }

    /// Adds a finding. Each of `cells` is a label and a word, such as "GCC 1, GPU=FAIL".
    void finding(const QString& id, const QStringList& cells, FindingFields values = {})
    {
        values.check = {"out:PASS", {"out:FAIL"}};
        StoredFinding stored{.imported = {.id = id, .values = values, .files = {{"p.f90", "!$omp barrier\nend\n"}}}};
        stored.sourceRevision = stored.imported.program().revision();
        for (const QString& cell : cells) {
            Run run = runOf(cell.section('=', 0, 0), "RUN_OK rc=0\n" + cell.section('=', 1));
            run.revision = stored.sourceRevision;
            run.machine = "tioga";
            stored.runs << run;
        }
        findings << withDetails(derive(stored, {}));
    }

    ReportPage page(const Pairing& pairing = gccPair) const
    {
        SuiteResults results = SuiteResultsBuilder(builder).finish({});
        for (SuiteResults::Bucket& bucket : results.buckets) {
            bucket.message = bucket.signature.section(": ", 1);
        }
        ComparisonData data{.results = std::make_shared<const SuiteResults>(results)};
        std::ranges::transform(findings, std::back_inserter(data.packedMatrices), PackedMatrix::of);
        const Comparison comparison = Comparison::of(data, pairing);
        FindingFacts facts;
        for (const Comparison::Row& row : comparison.rows) {
            if (row.test < 0) {
                facts.add(findings[row.packedMatrix], comparison, row);
            }
        }
        return releaseReport(comparison, facts, QDate(2027, 1, 1));
    }

    QString text() const { return report::plain(page()); }
};

QString textOfPdf(const QString& path)
{
    QProcess process;
    process.start("pdftotext", {path, "-"});
    process.waitForFinished(patienceMs);
    return process.readAllStandardOutput();
}

} // namespace

class ReportTest : public QObject
{
    Q_OBJECT

private slots:
    void theAnswerClaimsNoMoreThanWasTested()
    {
        const auto answerWith = [](std::optional<TestOutcome> before, std::optional<TestOutcome> after) {
            Release release;
            release.test("fine.c", Pass, Pass);
            release.test("other.c", before, after);
            return release.page().answer.headline.section(':', 0, 0);
        };
        QCOMPARE(answerWith(Pass, Pass), "Yes, as far as it was tested");
        QCOMPARE(answerWith(Fail, Fail), "Yes, as far as it was tested");
        QCOMPARE(answerWith({}, Pass), "Yes, as far as it was tested");
        QCOMPARE(answerWith(Pass, Fail), "Not yet");
        QCOMPARE(answerWith(Pass, {}), "Not settled");
        QCOMPARE(answerWith({}, Fail), "Not settled");
        for (const TestOutcome outcome : {FlakyPass, HostFallback, Skipped, Unresolved}) {
            QCOMPARE(answerWith(Pass, outcome), "Not settled");
        }

        Release release;
        release.test("a.c", {}, Fail);
        VERIFY_CONTAINS(release.text(), "Cannot tell: the two toolchains share no result.");
        VERIFY_CONTAINS(report::plain(release.page({{}, gccPair.newer})), "Failing: 1 test");
    }

    void aFileThatLacksResultsPreventsAYes()
    {
        const Shell shell;
        const QString sum =
            "=== gcc tests ===\nPASS: a.c\n=== gcc Summary ===\n# of expected passes 1\n# of unexpected failures %1\n";
        const auto import = [&](int failures, const QString& toolchain) {
            shell({"import", shell.sandbox.write("gcc.sum", sum.arg(failures)), "--toolchain", toolchain, "--target",
                   "CPU"});
            return shell({"report", toolchain, shell.sandbox.path("r.md")}).out;
        };
        import(0, "GCC 1");
        VERIFY_CONTAINS(import(0, "GCC 2"), "Yes");
        VERIFY_CONTAINS(import(500, "GCC 3"), "Not settled");
        VERIFY_CONTAINS(readFile(shell.sandbox.path("r.md")), "gcc.sum does not list all the results");
    }

    void aFindingThatNeitherReleaseRanPreventsAYes()
    {
        Release release;
        release.test("fine.c", Pass, Pass);
        release.finding("old", {"GCC 0, GPU=FAIL"});
        VERIFY_CONTAINS(release.text(), "Not settled");
        VERIFY_CONTAINS(release.text(), "Neither toolchain ran 1 finding.");
    }

    void oneTargetDoesNotAnswerForTheOthers()
    {
        Release release;
        release.finding("it", {"GCC 1, CPU=PASS", "GCC 2, CPU=PASS", "GCC 1, GPU=PASS", "GCC 2, GPU=FAIL"});
        VERIFY_CONTAINS(release.page({gccPair.older, gccPair.newer, "CPU", "CPU"}).answer.headline, "Not settled");
    }

    void aSuiteThatPassesOnACpuFixesNothingOnAGpu()
    {
        SuiteResultsBuilder builder({SuiteFile{.id = 1, .origin = SuiteOrigin{{gccPair.older, "GPU"}}},
                                     SuiteFile{.id = 2, .origin = SuiteOrigin{{gccPair.newer, "CPU"}}}});
        builder.add({.file = 1, .outcome = RunFail}, {"vv", "a.c"}, {}, {}, {});
        builder.add({.file = 2, .outcome = Pass}, {"vv", "a.c"}, {}, {}, {});
        const ComparisonData data{.results = std::make_shared<const SuiteResults>(builder.finish({}))};
        QCOMPARE(Comparison::of(data, gccPair).count(Change::NotComparable), 1);
    }

    void anIllegalProgramIsNoRegression()
    {
        Release release;
        release.test("fine.c", Pass, Pass);
        release.finding("it", {"GCC 1, GPU=PASS", "GCC 2, GPU=FAIL"});
        Finding& finding = release.findings.first();
        finding.values.verdict = Verdict{.value = Legality::Illegal, .revision = finding.revision};
        VERIFY_CONTAINS(release.text(), "Regressed: nothing");
        VERIFY_CONTAINS(release.text(), "- ruled illegal: ");
        finding.values.verdict->revision = "an earlier program";
        VERIFY_CONTAINS(release.text(), "Not yet: 1 finding regressed.");
    }

    void regressionsAreGroupedWorstFirst()
    {
        Release release;
        for (const char* name : {"a.c", "b.c", "c.c"}) {
            release.test(name, Pass, CompileFail, "reject: sorry, unimplemented");
        }
        release.test("d.c", Pass, CompileFail, "ice: internal compiler error: in f");
        release.test("e.c", Pass, RunFail, "run-fail");
        QStringList rows;
        for (const ReportPage::Row& row : release.page().sections.value(0).rows) {
            rows << row.cells[0].text + ": " + row.cells[1].joined();
        }
        QCOMPARE(rows, (QStringList{"wrong answer: Fails at run time, without a message · 1 test: e.c",
                                    "compiler crash: internal compiler error: in f · 1 test: d.c",
                                    "rejected: sorry, unimplemented · 3 tests: a.c, b.c, …"}));
    }

    void aRuntimeThatStopsTheProgramIsNoWrongAnswer()
    {
        const auto kindOf = [](const QString& output) {
            StoredFinding stored{
                .imported = {.id = "it", .values = {.check = {"ok", {"crash:"}}}, .files = {{"p.f90", "end\n"}}}};
            stored.runs << runOf("GCC 1, GPU", "RUN_FAIL rc=1\n" + output);
            stored.runs[0].revision = stored.sourceRevision = stored.imported.program().revision();
            return failureKind(PackedMatrix::of(derive(stored, {})).at(0, 0).failure);
        };
        QCOMPARE(kindOf("libgomp: cuCtxSynchronize error: an illegal memory access was encountered"), "crash");
        QCOMPARE(kindOf("sum=0 check=fail"), "wrong");
    }

    void aWorkaroundGoesOnlyIfNothingNeedsIt()
    {
        const auto adviceWith = [](const QStringList& more) {
            Release release;
            release.finding("it", QStringList{"GCC 1, GPU=FAIL", "GCC 2, GPU=PASS"} + more,
                            {.workaround = "use -O1", .tickets = {{"PR110270"}}});
            return release.page().sections.value(1).rows.value(0).cells.value(2).joined();
        };
        QCOMPARE(adviceWith({}), "Close PR110270. Drop the workaround “use -O1”");
        QCOMPARE(adviceWith({"CCE 19, GPU=FAIL"}), "Close PR110270. · Keep the workaround for CCE.");
        QCOMPARE(adviceWith({"GCC 3, GPU=FAIL"}),
                 "Keep the workaround and the ticket: it fails on another target or in a later release.");
    }

    void onlyRealPassesRaiseAPassRate()
    {
        Release release;
        release.test("a.c", Pass, Pass, {}, "OpenMP 5.0");
        release.test("b.c", Pass, FlakyPass, {}, "OpenMP 5.0");
        release.test("c.c", Pass, HostFallback, {}, "OpenMP 5.0");
        release.test("d.c", Skipped, Skipped, {}, "OpenMP 5.0");
        release.test("e.F90 T1", Fail, Pass);
        VERIFY_CONTAINS(release.text(), "- OpenMP 5.0: C: 33% of 3 · was 100% | Fortran: –");
        VERIFY_CONTAINS(release.text(), "- Not stated: C: – | Fortran: 100% of 1 · was 0%");
        VERIFY_CONTAINS(release.text(),
                        "Imported from nightly.json | Results: 4 tests · GPU | Dates (UTC): 1970-01-02");
    }

    void textStaysText()
    {
        const QString markup = "<img src=x> *a* | [b](c) %1 &amp; style=\"margin-top";
        Release release;
        release.test("a.c", Pass, CompileFail, "reject: " + markup);
        const QString html = report::html(release.page(), report::Extent::WithAppendix);
        QVERIFY(!html.contains("<img"));
        QTextDocument document;
        document.setHtml(html);
        VERIFY_CONTAINS(document.toPlainText(), markup);
        document.setMarkdown(report::markdown(release.page()));
        VERIFY_CONTAINS(document.toPlainText(), markup);
    }

    void aLargeSummaryFitsTwoPages()
    {
        const QList<TestOutcome> outcomes{Pass, CompileFail, RunFail, FlakyPass, HostFallback, Skipped, Unresolved};
        Release release;
        for (int number = 0; number < 2000; ++number) {
            release.test(QString("tests/5.0/target_teams_distribute/test_%1.%2")
                             .arg(number)
                             .arg(QStringList{"c", "cpp", "F90"}[number % 3]),
                         outcomes[number / 7 % 7], outcomes[number % 7],
                         QString("reject: error %1: ").arg(number % 90) + QString("a long message ").repeated(20),
                         QString("OpenMP 5.%1").arg(number % 8));
        }
        for (int number = 0; number < 350; ++number) {
            release.finding(
                QString("finding-%1").arg(number),
                {QString("GCC 1, GPU=") + (number % 2 == 0 ? "PASS" : "FAIL"),
                 QString("GCC 2, GPU=") + (number % 3 == 0 ? "PASS" : "FAIL")},
                {.title = QString("A long title ").repeated(9), .workaround = QString("Do this ").repeated(20)});
        }
        const Sandbox sandbox;
        must(writeReportFile(release.page(), {}, sandbox.path("r.pdf"), sandbox.workspace()));
        const QStringList pages = textOfPdf(sandbox.path("r.pdf")).split('\f');
        VERIFY_CONTAINS(pages.value(1), "Machines, versions and dates");
        QVERIFY2(pages.value(2).startsWith("Appendix"), qPrintable(pages.value(2)));
    }

    void theCommandWritesEveryFormatWithoutADisplay()
    {
        const Shell run;
        QCOMPARE(
            run({"import", run.sandbox.write("1.json", litReport(0, "FAIL")), "--toolchain", "A 1", "--target", "T"})
                .exit,
            0);
        QCOMPARE(
            run({"import", run.sandbox.write("2.json", litReport(2, "PASS")), "--toolchain", "A 2", "--target", "U"})
                .exit,
            0);
        const QString answer = "Not yet: 2 tests regressed.";
        for (const QString ending : {"html", "md", "pdf", "png", "csv"}) {
            const Ended ended = run({"report", "A 2", run.sandbox.path("r." + ending)});
            QCOMPARE(ended.err, "");
            QCOMPARE(ended.out,
                     answer + "\nFrom A 1 to A 2: 2 tests regressed; 1 test fixed; 49 tests still correct.\n");
        }
        VERIFY_CONTAINS(readFile(run.sandbox.path("r.html")), answer);
        VERIFY_CONTAINS(readFile(run.sandbox.path("r.md")), "The two sides ran on different targets");
        VERIFY_CONTAINS(textOfPdf(run.sandbox.path("r.pdf")), answer);
        VERIFY_CONTAINS(readFile(run.sandbox.path("r.csv")), "fixed,wrong.c,T → U,");
        QCOMPARE(QImage(run.sandbox.path("r.png")).size(), QSize(1920, 1080));

        const QString path = run.sandbox.path("other.md");
        VERIFY_CONTAINS(run({"report", "A 1", path}).out, "nothing earlier to compare with");
        VERIFY_CONTAINS(run({"report", "A 1", path, "--since", "A 2"}).out, "1 test regressed");
        VERIFY_CONTAINS(run({"report", "A 1", path, "--since", "A 1"}).err, "another toolchain");
        VERIFY_CONTAINS(run({"report", "A 2", run.sandbox.path("r.doc")}).err, "ends in .html");
        VERIFY_CONTAINS(run({"report", "A 2", run.workspace}).err, "the workspace itself");
    }

    void jsonIsWholeHoweverLongItIs()
    {
        const Shell run;
        QString summary = "Test run by u on Wed Apr 4 10:00:00 2018\nFAIL: \"é\\.c\n";
        for (int number = 0; number < 1000; ++number) {
            summary += QString("PASS: t%1.c\n").arg(number);
        }
        for (const char* toolchain : {"A 1", "A 2"}) {
            QCOMPARE(
                run({"import", run.sandbox.write("a.sum", summary), "--toolchain", toolchain, "--target", "T"}).exit,
                0);
        }
        const QJsonArray entries = run({"compare", "A 1", "A 2", "--json"}).json().array();
        QCOMPARE(entries.size(), 1001);
        QCOMPARE(entries[0]["id"].toString(), "\"é\\.c");
        QCOMPARE(entries[0]["overall"].toString(), "still-failing");
    }
};

QTEST_MAIN(ReportTest)
#include "tst_report.moc"
