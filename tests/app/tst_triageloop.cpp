#include "tests/app/user.h"

#include <csignal>

using namespace faultline;
using namespace faultline::test;

namespace {

void createFinding(User& user, const QString& path, const QString& symptom)
{
    user.keys("Ctrl+N");
    user.click("addFiles");
    user.chooseFile(path);
    user.click("newTitle");
    user.type("gfortran refuses masked");
    user.keys("Tab Tab");
    user.type("out:n=1");
    user.keys("Tab");
    user.type(symptom);
    user.click("accept");
}

} // namespace

/// Tests the whole triage workflow in the window, against a real sshd and real compilers.
class TriageLoopTest : public QObject
{
    Q_OBJECT

private slots:
    void makeRerunRuleCiteAndRestart()
    {
        const Lab lab;
        const Sandbox sandbox;
        writeMachines({lab.machine()});
        const QString older = "GCC " + gfortranVersion(11) + ", CPU";
        const QString newer = "GCC " + gfortranVersion(12) + ", CPU";
        const QString fixed = "Fixed in " + gfortranVersion(12);
        User user(sandbox.workspace());

        createFinding(user, fixturePath("masked.f90"), "compile:Unclassifiable");
        QCOMPARE(user.sees("status"), "Not yet run");
        VERIFY_CONTAINS(user.sees("program"), "!$omp masked");

        user.clickCell(older);
        user.clickCell(newer, Qt::ControlModifier);
        user.click("rerun");
        VERIFY_CONTAINS(user.sees("script"), gfortran(11) + " -fopenmp masked.f90 -o repro");
        QCOMPARE(user.sees("accept"), "Launch 2 runs");
        QCOMPARE(lab.logins(), 0);
        user.click("accept");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("status"), fixed, patienceMs);
        QCOMPARE(lab.logins(), 1);
        VERIFY_CONTAINS(user.sees("jobOutput"), "Unclassifiable OpenMP directive");

        user.click("legal");
        user.type("masked is OpenMP 5.1");
        user.click("citationLine");
        user.paste("OpenMP 5.1 §2.8 p.104 l.2-3");
        user.keys("Return");

        user.restart();
        QCOMPARE(user.sees("title"), "gfortran refuses masked");
        QCOMPARE(user.sees("status"), fixed);
        QCOMPARE(user.cell(older).data(), "not supported");
        QCOMPARE(user.cell(newer).data(), "correct");
        QCOMPARE(user.rows("citations"), QStringList{"OpenMP 5.1 §2.8 p.104 l.2-3"});
        QVERIFY(user.find<QPushButton>("legal")->isChecked());
        QCOMPARE(user.sees("verdictWhy"), "masked is OpenMP 5.1");
        user.clickCell(older);
        VERIFY_CONTAINS(user.sees("messages"), "Unclassifiable OpenMP directive");
        user.clickCell(newer);
        user.clickTab("Runs");
        VERIFY_CONTAINS(user.sees("runDetail"), "n=1");
        user.clickTab("Overview");
        VERIFY_CONTAINS(user.sees("overview"), "gfortran-12 -fopenmp masked.f90 -o repro");
        QCOMPARE(user.sees("errors"), "");
    }

    void watchLeaveCollectAndCancel()
    {
        const Lab lab;
        const Sandbox sandbox;
        writeMachines({lab.machine()});
        User user(sandbox.workspace());
        createFinding(user, sandbox.write("slow.f90", "print *, 'still going'\nflush(6)\ncall sleep(100)\nend\n"),
                      "runhang");
        user.keys("Ctrl+R Return");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("jobOutput").contains("still going"), patienceMs);
        QCOMPARE(user.sees("jobStatus"), "lab: 0 of 2 runs");

        user.restart();
        QCOMPARE(user.sees("waitingJobs"), "Not yet collected: 1 job on lab.");
        user.click("collectJobs");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("jobOutput").contains("still going"), patienceMs);
        user.click("cancelJobs");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("jobStatus").startsWith("Cancelled on lab: 1 run recorded."), patienceMs);
        user.settle();
        QCOMPARE(user.sees("waitingJobs"), "");
        user.clickCell("GCC " + gfortranVersion(11) + ", CPU");
        VERIFY_CONTAINS(user.sees("messages"), "void: cancelled");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(lab.workdir()), settlingMs);
    }

    void aPassAgainstThePageIsUnknownUntilVoided()
    {
        const Lab lab;
        const Sandbox sandbox;
        QJsonObject machine = lab.machine();
        machine["targets"] = QJsonArray{QJsonObject{{"name", "Big copy"}, {"device", false}}};
        writeMachines({machine});
        const QString cellKey = "GCC " + gfortranVersion(12) + ", Big copy";
        User user(sandbox.workspace());
        user.drop(sandbox.write("page.txt", pageText().replace("Alpha 10.10", "GCC " + gfortranVersion(12))));

        user.clickCell(cellKey);
        user.keys("Ctrl+R");
        QCOMPARE(user.sees("accept"), "Launch 1 run");
        user.keys("Return");
        QTRY_COMPARE_WITH_TIMEOUT(user.cell(cellKey).data(), "unknown: runs disagree with the report", patienceMs);
        user.clickTab("Runs");
        user.click("voidReason");
        user.type("the runtime was patched");
        user.keys("Return");
        QCOMPARE(user.cell(cellKey).data(), "correct");
    }

    void anUnreachableHostIsNamed()
    {
        const Lab lab;
        const Sandbox sandbox;
        QJsonObject machine = lab.machine();
        machine["ssh_options"] = machine["ssh_options"].toArray() << "-p" + QString::number(freePort());
        writeMachines({machine});
        User user(sandbox.workspace());
        createFinding(user, fixturePath("masked.f90"), "wrong");
        user.keys("Ctrl+R Return");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("errors").contains("Cannot reach lab (lab-alias)"), patienceMs);
        VERIFY_CONTAINS(user.sees("errors"), "Connection refused");
        QCOMPARE(user.sees("status"), "Not yet run");
        QCOMPARE(user.sees("waitingJobs"), "");
    }

    void editsSurviveKillNine()
    {
        const Sandbox sandbox;
        if (const QString workspace = qEnvironmentVariable("DOOMED_WORKSPACE"); !workspace.isEmpty()) {
            QDir(sandbox.path("")).removeRecursively();
            User user(workspace);
            user.drop(fixturePath("page.txt"));
            user.keys("Ctrl+2");
            user.type("it races, and the field still has the focus");
            User::waitFor(
                [&] { return must(user.window().state().current.finding()->values.verdict).why.endsWith("focus"); },
                "the pause");
            std::raise(SIGKILL);
        }
        QProcess doomed;
        doomed.setEnvironment(QProcess::systemEnvironment() << "DOOMED_WORKSPACE=" + sandbox.workspace());
        doomed.start(QCoreApplication::applicationFilePath(), {QTest::currentTestFunction()});
        QVERIFY(doomed.waitForFinished(patienceMs));
        QVERIFY2(doomed.exitStatus() == QProcess::CrashExit && doomed.exitCode() == SIGKILL, doomed.readAll());

        User user(sandbox.workspace());
        QCOMPARE(user.sees("verdictPill"), "Illegal");
        QCOMPARE(user.sees("verdictWhy"), "it races, and the field still has the focus");
        user.keys("Ctrl+Z Ctrl+Z");
        QCOMPARE(user.sees("verdictPill"), "No verdict");
    }
};

QTEST_MAIN(TriageLoopTest)
#include "tst_triageloop.moc"
