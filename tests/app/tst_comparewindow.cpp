#include "tests/app/user.h"
#include "tests/support/suites.h"

#include <QComboBox>

using namespace faultline;
using namespace faultline::test;

namespace {

void importLit(User& user, const Sandbox& sandbox, int expired, const QString& code, const QString& toolchain)
{
    user.drop(sandbox.write("lit.json", litReport(expired, code)));
    user.type(toolchain);
    user.keys("Tab");
    user.type("CPU");
    user.keys("Return");
}

/// Makes a workspace with the finding "masked", and gives this computer these toolchains.
QString withMasked(const Sandbox& sandbox, const QJsonArray& toolchains)
{
    writeMachines({QJsonObject{{"name", "here"},
                               {"workdir", sandbox.path("jobs")},
                               {"poll_seconds", 0.05},
                               {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                               {"toolchains", toolchains}}});
    const NewFinding request{
        .id = "masked", .paths = {fixturePath("masked.f90")}, .check = {"out:n=1", {"compile:Unclassifiable"}}};
    must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create))
             .create(must(readNewFinding(request, {}))));
    return sandbox.workspace();
}

void exportAs(User& user, const QString& button, const QString& path)
{
    user.click(button);
    user.chooseFile(path);
}

} // namespace

class CompareWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void anotherWorkspaceGetsAPairOfItsOwn()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        importLit(user, sandbox, 0, "FAIL", "GCC 11.1.0");
        user.keys("F7"); // The page has only one release to pair at first.
        VERIFY_CONTAINS(user.sees("compareAdvice"), "nothing earlier to compare with");
        user.clickTab("Report");
        VERIFY_CONTAINS(user.sees("report"), "Failing: 1 test");
        importLit(user, sandbox, 0, "PASS", "GCC 12.4.0"); // The demo has this release, and not the other.
        user.keys("F7");
        const PairComparison& pair = user.window().state().pair;
        QCOMPARE(pair.pairing().newer.label(), "GCC 12.4.0");
        user.keys("Ctrl+P");
        user.type("try the demo");
        user.keys("Return F7");
        QCOMPARE(pair.pairing().older.label() + " to " + pair.pairing().newer.label(), "GCC 15.2.0 to GCC 16.2.0");
    }

    void resultsAreLabelledFilteredBucketedAndCompared()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        importLit(user, sandbox, 50, "FAIL", "A 1");
        importLit(user, sandbox, 0, "PASS", "A 2");
        QCOMPARE(user.find("passRates")->accessibleDescription(), "A 1, CPU: 1 of 52\nA 2, CPU: 52 of 52");
        user.click("testSearch");
        user.type("wrong");
        user.settle();
        QCOMPARE(user.rows("tests", 2), QStringList{"fails"});
        VERIFY_CONTAINS(user.sees("testLog"), "\nn=2");

        user.clickTab("Buckets");
        QCOMPARE(user.rows("buckets"), (QStringList{"50", "1"}));
        user.click("dismissBucket");
        user.type("the licence");
        user.keys("Return");
        user.clickRow("buckets", 1);
        user.click("bucketToFinding");
        user.click("accept");
        QCOMPARE(user.rows("buckets", 4), (QStringList{"dismissed: the licence", "finding wrong"}));
        user.click("openLinked");
        VERIFY_CONTAINS(user.sees("messages"), "n=2");
        user.click("editProgram");
        QVERIFY(user.find("draft repro.c")->hasFocus());

        user.keys("F7");
        QCOMPARE(user.sees("not-comparable"), "50 tests\nnot comparable");
        user.click("fixed");
        QCOMPARE(user.rows("differences", 1), QStringList{"wrong.c"});
        QCOMPARE(user.rows("differences", 5), QStringList{"1 environment; source not recorded"});
        exportAs(user, "exportComparison", sandbox.path("c.csv"));
        VERIFY_CONTAINS(readFile(sandbox.path("c.csv")), "fixed,wrong.c,CPU,fails,passes,");
        exportAs(user, "exportComparison", sandbox.path("c.png"));
        QCOMPARE(QImage(sandbox.path("c.png")).size(), QSize(1920, 1080));

        user.keys("F8");
        user.clickTab("Files");
        user.click("removeSuiteFile");
        user.click("accept");
        QCOMPARE(user.rows("suiteFiles", 2), QStringList{"A 2"});
        QCOMPARE(user.sees("errors"), "");
    }

    void everyTabAndExportHasTheSameCount()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        importLit(user, sandbox, 0, "FAIL", "A 1");
        importLit(user, sandbox, 12, "PASS", "A 2");
        user.keys("F7");
        QCOMPARE(user.sees("regressed"), "12 tests\nregressed");
        user.click("compareSearch");
        user.type("LICENCE t1");
        user.settle();
        QCOMPARE(user.rows("differences", 1), (QStringList{"t1.c", "t10.c", "t11.c"}));
        QCOMPARE(user.sees("compareAdvice"), "Found 3 tests.");

        const QString counts = "12 tests regressed; 1 test fixed";
        user.clickTab("Across releases");
        VERIFY_CONTAINS(user.find("releaseChart")->accessibleDescription(), "2: since 1; " + counts);
        exportAs(user, "exportStrips", sandbox.path("releases.md"));
        VERIFY_CONTAINS(readFile(sandbox.path("releases.md")), counts);
        exportAs(user, "exportStrips", sandbox.path("releases.png"));
        QCOMPARE(QImage(sandbox.path("releases.png")).size(), QSize(1920, 1080));

        const QString answer = "Not yet: 12 tests regressed.";
        user.clickTab("Report");
        VERIFY_CONTAINS(user.sees("report"), answer);
        user.click("copyReport");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), answer);
        VERIFY_CONTAINS(QApplication::clipboard()->mimeData()->html(), answer + "</span>");
        exportAs(user, "exportReport", sandbox.path("report.html"));
        VERIFY_CONTAINS(readFile(sandbox.path("report.html")), answer);
        QCOMPARE(user.sees("errors"), "");
    }

    void releasesAreSearchedAndWhatIsSetAsideStandsApart()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        user.keys("Ctrl+P");
        user.type("try the demo");
        user.keys("Return");
        const QString id = "lambda-map";
        must(must(Workspace::open(user.window().state().workspace.path(), Workspace::Missing::Fail))
                 .edit(id, edits::setDisposition(DispositionKind::OutOfScope, "not ours")));
        user.keys("F7");
        user.click("apart");
        QVERIFY(user.rows("differences", 1).contains(id));
        user.click("all");
        QVERIFY(!user.rows("differences", 1).contains(id));
        user.clickTab("Across releases");
        user.click("releaseSearch");
        user.type(id);
        QCOMPARE(user.rows("strips"), QStringList{id + " (set aside)"});
    }

    void aNewReleaseIsAddedRunAndCompared()
    {
        const Sandbox sandbox;
        User user(withMasked(sandbox, {gfortranToolchain(11)}));
        user.keys("Ctrl+R Return");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("status"), "Open", patienceMs);
        user.keys("F7");
        user.clickTab("Across releases");
        QCOMPARE(user.rows("strips", 1), QStringList{"oldest tested"});
        user.click("checkRelease");
        user.type(gfortranVersion(12));
        user.keys("Return");
        QVERIFY(user.sees("compiler-fortran").endsWith("gfortran-12"));
        user.click("compiler-fortran");
        user.keys("Ctrl+A");
        user.paste(gfortran(12));
        user.click("accept");
        QCOMPARE(user.sees("accept"), "Launch 1 run");
        user.click("accept");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("report").contains("Fixed: 1 finding"), patienceMs);
        user.clickTab("Two toolchains");
        VERIFY_CONTAINS(user.sees("comparedProgram"), "!$omp masked");
        const QList<QPlainTextEdit*> outputs = user.find("outputs")->findChildren<QPlainTextEdit*>();
        VERIFY_CONTAINS(outputs[0]->toPlainText() + outputs[1]->toPlainText(), "Unclassifiable");
        user.clickTab("Across releases");
        VERIFY_CONTAINS(user.find("releaseChart")->accessibleDescription(), gfortranVersion(12) + ": since " +
                                                                                gfortranVersion(11) +
                                                                                "; nothing regressed; 1 finding fixed");
    }

    void oneClickPlansWhatWouldSettleAComparison()
    {
        const Sandbox sandbox;
        QJsonObject newer = gfortranToolchain(12);
        newer["setup"] = "test -e '" + sandbox.path("installed") + "'";
        User user(withMasked(sandbox, {gfortranToolchain(11), newer}));
        user.keys("Ctrl+R Return F7");
        QTRY_VERIFY_WITH_TIMEOUT(user.window().state().jobs.active().isEmpty(), patienceMs);
        user.settle();
        QCOMPARE(user.sees("not-comparable"), "1 finding\nnot comparable");
        sandbox.write("installed", "x");
        user.click("settle");
        QCOMPARE(user.sees("accept"), "Launch 1 run");
        user.click("accept");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("fixed"), "1 finding\nfixed", patienceMs);
    }

    void aBisectionSkipsAReleaseThatProvesNothing()
    {
        const Sandbox sandbox;
        QJsonObject mislabelled = gfortranToolchain(12);
        mislabelled["version"] = "11.9";
        User user(withMasked(sandbox, {gfortranToolchain(11), mislabelled, gfortranToolchain(12)}));
        user.keys("Alt+R");
        user.choose({"Find the Release"});
        QCOMPARE(user.rows("releases", 1), QStringList(3, "not tried yet"));
        user.click("accept");
        QTRY_COMPARE_WITH_TIMEOUT(
            user.sees("notices"),
            QString("masked on CPU: Fixed after GCC %1, and no later than GCC %2. Skipped: 11.9 (no result).")
                .arg(gfortranVersion(11), gfortranVersion(12)),
            patienceMs);
        user.keys("Alt+F");
        user.choose({"Export the Matrix"});
        user.chooseFile(sandbox.path("m.md"));
        VERIFY_CONTAINS(readFile(sandbox.path("m.md")), "| GCC " + gfortranVersion(12) + " | correct |");
    }
};

QTEST_MAIN(CompareWindowTest)
#include "tst_comparewindow.moc"
