#include "models/workspace/edit/newfinding.h"
#include "tests/app/shell.h"
#include "tests/app/user.h"
#include "tests/support/cluster.h"

#include <QComboBox>
#include <QJsonArray>

using namespace faultline;
using namespace faultline::test;

namespace {

QJsonObject hereWith(const Sandbox& sandbox, const QJsonArray& toolchains)
{
    return {{"name", "here"},
            {"workdir", sandbox.path("jobs")},
            {"poll_seconds", 0.05},
            {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
            {"toolchains", toolchains}};
}

QString workspaceWith(const Sandbox& sandbox, const QList<NewFinding>& findings)
{
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
    for (const NewFinding& request : findings) {
        must(workspace.create(must(readNewFinding(request, {}))));
    }
    return sandbox.workspace();
}

NewFinding maskedFinding()
{
    return {.id = "masked", .paths = {fixturePath("masked.f90")}, .check = {"out:n=1", {"compile:Unclassifiable"}}};
}

/// Returns a finding that has been seen to fail with this toolchain and output.
NewFinding seenFailing(const QString& id, const QString& cell, const QString& output)
{
    return {.id = id, .paths = {fixturePath("masked.f90")}, .reportedFailures = {{cellKeyOf(cell), {}, output}}};
}

void waitForLaunch(User& user, const QString& text)
{
    User::waitFor([&] { return user.find("accept")->isEnabled() && user.sees("accept") == text; }, text);
    user.settle();
}

void waitForJobs(User& user)
{
    User::waitFor([&] { return user.window().state().jobs.active().isEmpty(); }, "the jobs");
    user.settle();
}

void pick(User& user, const QString& box, const QString& text)
{
    user.find(box)->setFocus();
    user.keys("Home");
    for (int step = 0; step < user.find<QComboBox>(box)->findText(text); ++step) {
        user.keys("Down");
    }
    QCOMPARE(user.find<QComboBox>(box)->currentText(), text);
}

QString litReportOf(const QList<std::pair<QString, QString>>& failures)
{
    QJsonArray tests;
    for (const auto& [name, output] : failures) {
        tests << QJsonObject{{"name", "openacc :: " + name}, {"code", "FAIL"}, {"output", output}};
    }
    return QJsonDocument(QJsonObject{{"__version__", QJsonArray{19}}, {"tests", tests}}).toJson();
}

} // namespace

class QualifyWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewReleaseIsCheckedOnSlurmAndEndsOnItsReport()
    {
        const Cluster cluster;
        const Sandbox sandbox;
        QJsonObject machine = cluster.machine();
        machine["toolchains"] = QJsonArray{gfortranToolchain(11)};
        writeMachines({machine});
        User user(workspaceWith(sandbox, {maskedFinding()}));
        user.keys("Alt+R");
        user.choose({"Check a Release"});
        waitForLaunch(user, "Launch 1 run");
        VERIFY_CONTAINS(user.sees("rerunWarnings"), "nothing earlier to compare with");

        user.click("addRelease");
        user.type(gfortranVersion(12));
        user.keys("Return");
        user.click("compiler-fortran");
        user.keys("Ctrl+A");
        user.paste(gfortran(12));
        user.click("accept");
        waitForLaunch(user, "Launch 2 runs");
        QCOMPARE(user.find<QComboBox>("releaseBefore")->currentText(), "GCC " + gfortranVersion(11));

        user.click("addSuite");
        user.click("suiteFolder");
        user.paste(fixturePath("suites/openmp"));
        user.click("accept");
        waitForLaunch(user, "Launch 6 runs");
        VERIFY_CONTAINS(user.sees("rerunWarnings"), "will lack 6 tests of OpenMP V&V");
        user.click("accept");
        waitForJobs(user);
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("report").contains("Fixed: 1 finding and 2 tests"), settlingMs);
        for (const QString text : {"Yes, as far as it was tested", "OpenMP 5.1", "lab, suite openmp"}) {
            VERIFY_CONTAINS(user.sees("report"), text);
        }
        QCOMPARE(user.sees("errors"), "");

        // The earlier release has its results now, and the suite is on offer again.
        user.keys("Alt+R");
        user.choose({"Check a Release"});
        user.tick("checkContents", 1, true);
        waitForLaunch(user, "Launch 3 runs");
        user.find("onlyMissing")->setFocus();
        user.keys("Space");
        waitForLaunch(user, "Show the report");
    }

    void aCheckSaysWhatACpuCannotSettle()
    {
        const Sandbox sandbox;
        writeMachines({hereWith(sandbox, {gfortranToolchain(12)})});
        User user(workspaceWith(
            sandbox, {seenFailing("gpu", "GCC 11.1.0, MI250X", "a.f90:1:1: internal compiler error: in f"),
                      seenFailing("other", "CCE 19.0.0, MI250X", "a.f90:1:1: internal compiler error: in g")}));
        user.keys("F7");
        user.clickTab("Across releases");
        user.click("checkRelease");
        waitForLaunch(user, "Launch 2 runs");
        VERIFY_CONTAINS(user.sees("rerunWarnings"),
                        "1 finding: known to fail on MI250X, which runs on CPU cannot settle.");
        VERIFY_CONTAINS(user.sees("rerunWarnings"), "2 findings: no result for GCC 11.1.0");
    }

    void cancellingACheckKeepsTheSuitesThatHaveNotHadTheirTurn()
    {
        const Sandbox sandbox;
        writeMachines({hereWith(sandbox, {gfortranToolchain(12)})});
        User user(
            workspaceWith(sandbox, {{.id = "slow", .paths = {sandbox.write("slow.f90", "call sleep(100)\nend\n")}}}));
        user.keys("Alt+R");
        user.choose({"Check a Release"});
        user.click("addSuite");
        user.click("suiteFolder");
        user.paste(fixturePath("suites/openmp"));
        user.click("accept");
        waitForLaunch(user, "Launch 3 runs");
        user.click("accept");
        user.click("cancelJobs");
        waitForJobs(user);
        VERIFY_CONTAINS(user.sees("cutOffJobs"), "left 2 runs undone");
        user.click("resubmitJob");
        user.click("accept");
        waitForJobs(user);
        VERIFY_CONTAINS(user.sees("jobStatus"), "2 of 2 tests passed");
    }

    void aFailedTestBecomesAFindingThatReproduces()
    {
        const Sandbox sandbox;
        writeMachines({hereWith(sandbox, {gfortranToolchain(11)})});
        User user(sandbox.workspace());
        user.keys("F8");
        user.click("runFirstSuite");
        user.click("suiteFolder");
        user.paste(fixturePath("suites/openmp"));
        waitForLaunch(user, "Launch 2 runs");
        pick(user, "suiteKind", "A command of my own");
        QVERIFY(!user.find("accept")->isEnabled());
        pick(user, "suiteKind", "Faultline, one test at a time");
        waitForLaunch(user, "Launch 2 runs");
        user.click("accept");
        waitForJobs(user);
        VERIFY_CONTAINS(user.sees("jobStatus"), "0 of 2 tests passed (fails to compile: 2)");
        user.clickTab("Buckets");
        QCOMPARE(user.rows("buckets", 1), QStringList{"Error: Unclassifiable OpenMP directive at (1)"});
        QCOMPARE(user.rows("buckets", 2), QStringList{"GCC " + gfortranVersion(11)});

        user.click("bucketToFinding");
        user.click("accept");
        const FindingPtr made = user.window().state().current.finding();
        QCOMPARE(made->program.files.size(), 2);
        VERIFY_CONTAINS(made->values.check.symptoms.join(' '), "Unclassifiable");
        QVERIFY(made->matrix.find(cellKeyOf("GCC " + gfortranVersion(11) + ", CPU"))->showsBug());
        user.keys("Ctrl+R Return");
        waitForJobs(user);
        VERIFY_CONTAINS(user.sees("jobStatus"), "1 shows the bug");
    }

    void bucketsAreSearchedMatchedAndDecidedInBulk()
    {
        const Sandbox sandbox;
        const QString crash = "internal compiler error: in gimplify_omp_for, at gimplify.cc:";
        User user(workspaceWith(
            sandbox, {seenFailing("loop", "GCC 12.1.0, CPU", "x.c:9:1: " + crash + "77"),
                      seenFailing("clause", "LLVM 18.1.0, CPU", "x.c:1:1: error: the Gang clause needs a loop")}));
        user.drop(sandbox.write("lit.json", litReportOf({{"a.c", "a.c:3:4: " + crash + "123"},
                                                         {"b.c", "b.c:5:6: " + crash + "123"},
                                                         {"c.c", "c.c:1:2: error: the Gang clause needs a loop"},
                                                         {"d.c", "error: Licence server down"},
                                                         {"e.c", "error: Licence expired"}})));
        user.type("GCC 13.1.0");
        user.keys("Tab");
        user.type("CPU");
        user.keys("Return");
        user.clickTab("Buckets");
        QCOMPARE(user.rows("buckets", 1).mid(0, 2),
                 (QStringList{crash + "123", "error: the Gang clause needs a loop"}));
        QCOMPARE(user.rows("buckets", 3), (QStringList{"known: loop", "related: clause", "new", "new"}));
        QCOMPARE(user.sees("undecidedBuckets"), "4 of 4 undecided");

        user.click("bucketSearch");
        user.type("licence");
        user.clickRow("buckets", 0);
        user.clickRow("buckets", 1, Qt::ShiftModifier);
        user.click("dismissBucket");
        user.type("not the compiler");
        user.keys("Return");
        QCOMPARE(user.rows("buckets", 4), QStringList(2, "dismissed: not the compiler"));
        user.click("bucketSearch");
        user.keys("Ctrl+A Del");
        pick(user, "bucketScope", "Undecided");
        user.clickRow("buckets", 0);
        user.keys("Ctrl+A");
        user.click("linkKnown");
        QCOMPARE(user.rows("buckets", 3), QStringList{"related: clause"});
        QCOMPARE(user.sees("undecidedBuckets"), "1 of 4 undecided");

        user.clickRow("buckets", 0);
        user.keys("Ctrl+Z");
        QCOMPARE(user.sees("undecidedBuckets"), "2 of 4 undecided");
        user.click("undoBuckets");
        QCOMPARE(user.sees("undecidedBuckets"), "4 of 4 undecided");

        // The selection has followed its bucket, and an imported failure gives a cell and the suite's model.
        user.click("bucketToFinding");
        user.click("accept");
        const FindingPtr made = user.window().state().current.finding();
        QCOMPARE(made->values.title, "c.c fails with GCC 13.1.0: error: the Gang clause needs a loop");
        QCOMPARE(made->program.model, Model::OpenAcc);
        VERIFY_CONTAINS(made->values.check.symptoms.join(' '), "Gang");
        QVERIFY(made->matrix.find(cellKeyOf("GCC 13.1.0, CPU"))->showsBug());
    }

    void theVersionThatAFileStatesIsProposed()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        user.drop(sandbox.write(
            "lit.json",
            litReportOf(
                {{"a.c", "NVC++-S-0155-Invalid atomic region\nNVC++/x86-64 Linux 21.5-0: compilation aborted"}})));
        QCOMPARE(user.sees("toolchain"), "NVHPC 21.5");
    }

    void theCommandLineRunsASuiteAndCollectsItLater()
    {
        const Shell shell;
        writeMachines({hereWith(shell.sandbox, {gfortranToolchain(11), gfortranToolchain(12)})});
        const QStringList suite{"suite", fixturePath("suites/openmp"), "--machine", "here", "--only", "test_masked.*"};
        const Ended refused = shell(suite, "n\n");
        QCOMPARE(refused.exit, 1);
        VERIFY_CONTAINS(refused.out, "test_masked.F90 -o repro");
        QCOMPARE(shell(suite + QStringList{"--retries", "x"}).exit, 2);
        QCOMPARE(shell(suite + QStringList{"--yes", "--detach"}).exit, 0);
        QCOMPARE(shell({"jobs", "--wait"}).exit, 0);
        const QJsonArray totals = shell({"results", "--json"}).json().array();
        QCOMPARE(totals[0]["outcomes"]["compile-fail"].toInt(), 1);
        QCOMPARE(totals[1]["passed"].toInt(), 1);
        QCOMPARE(shell(suite + QStringList{"--missing"}).out, "Every test has a result already.\n");
    }
};

int main(int argc, char** argv)
{
    Cluster::isolate(argv);
    const QApplication application(argc, argv);
    QualifyWindowTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_qualifywindow.moc"
