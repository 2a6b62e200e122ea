#include "models/remote/script/jobscript.h"
#include "models/workspace/machines.h"
#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <QComboBox>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString wrongProgram = "print '(a)', 'n=2'\nend\n";

/// Opens a window on the findings "a" and "b", which print a wrong answer. gfortran 12 runs behind a real sshd.
struct Bench {
    Lab lab;
    Sandbox sandbox;
    QString cellKey = "GCC " + gfortranVersion(12) + ", CPU";
    User user{prepared()};

    QString prepared() const
    {
        QJsonObject machine = lab.machine();
        machine["toolchains"] = QJsonArray{gfortranToolchain(12)};
        writeMachines({machine});
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
        for (const QString id : {"a", "b"}) {
            const NewFinding request{
                .id = id, .paths = {sandbox.write("p.f90", wrongProgram)}, .check = {"out:n=1", {"wrong"}}};
            must(workspace.create(must(readNewFinding(request, {}))));
        }
        return sandbox.workspace();
    }

    static Job jobOfA(Workspace& workspace, RunOptions::Kind kind)
    {
        const Machine machine = must(machines::named(must(machines::load()), "lab"));
        const FindingPtr finding = must(workspace.finding("a"));
        return must(planJob(machine, {{finding, machine.cellsFor(finding->program)}}, {.kind = kind})).job;
    }

    void launch()
    {
        user.click("accept");
        waitForJobs();
    }

    void waitForJobs()
    {
        User::waitFor([this] { return user.window().state().jobs.active().isEmpty(); }, "the job");
        user.settle();
    }

    void waitForPrompt(const QString& text)
    {
        User::waitFor([&] { return QApplication::activeModalWidget() && user.sees("promptText").contains(text); },
                      text);
        user.settle();
    }

    QStringList sideMatrix()
    {
        const QAbstractItemModel* model = user.find<QTableView>("study")->model();
        QStringList entries;
        for (int column = 0; column < model->columnCount(); ++column) {
            entries << model->index(0, column).data().toString();
        }
        return entries;
    }

    void retype(const QString& text)
    {
        user.keys("Ctrl+A");
        user.paste(text);
    }
};

} // namespace

class RerunWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void theDialogOpensOnTheMachineThatRanTheFindingLast()
    {
        Bench bench;
        bench.user.keys("Ctrl+R");
        bench.launch();
        QJsonObject other = bench.lab.machine();
        other["name"] = "other";
        writeMachines({other, bench.lab.machine()});
        bench.user.keys("Ctrl+R");
        QCOMPARE(bench.user.find<QComboBox>("machine")->currentText(), "lab (lab-alias)");
    }

    void aBatchWarnsOfRunsThatAnOpenJobHasAlready()
    {
        Bench bench;
        Workspace workspace = must(Workspace::open(bench.sandbox.workspace(), Workspace::Missing::Fail));
        must(workspace.addJob(Bench::jobOfA(workspace, RunOptions::Kind::Plain)));
        bench.user.keys("Ctrl+Shift+G Down");
        VERIFY_CONTAINS(bench.user.sees("rerunWarnings"), "This repeats 1 run from jobs that are still under way");
    }

    void onlyTheJobsOfOneLaunchAreResubmittedTogether()
    {
        Bench bench;
        Workspace workspace = must(Workspace::open(bench.sandbox.workspace(), Workspace::Missing::Fail));
        for (const RunOptions::Kind kind : {RunOptions::Kind::Plain, RunOptions::Kind::Gate}) {
            Job job = Bench::jobOfA(workspace, kind);
            must(workspace.addJob(job));
            job.cutOff = "time limit";
            must(workspace.updateJob(job));
        }
        User::waitFor([&] { return bench.user.sees("cutOffJobs").endsWith("After this: 1 more job."); }, "the offer");
        VERIFY_CONTAINS(bench.user.sees("cutOffJobs"), "1 job on lab left");
    }

    void aNewHostKeyAndAPassphraseAreAskedInDialogs()
    {
        Bench bench;
        User& user = bench.user;
        bench.lab.forgetHostKey();
        bench.lab.lockKey("open sesame");
        user.keys("Ctrl+R Return");
        bench.waitForPrompt("fingerprint");
        user.keys("Escape");
        bench.waitForJobs();
        VERIFY_CONTAINS(user.sees("errors"), "the login was cancelled");

        user.keys("Ctrl+R Return");
        bench.waitForPrompt("fingerprint");
        user.click("accept");
        bench.waitForPrompt("passphrase");
        user.keys("Return"); // Nothing is typed yet, so nothing is sent.
        user.type("open sesame");
        QCOMPARE(user.find<QLineEdit>("secret")->echoMode(), QLineEdit::Password);
        user.keys("Return");
        bench.waitForJobs();
        QCOMPARE(user.cell(bench.cellKey).data(), "behaves incorrectly");
        QCOMPARE(user.sees("errors"), "");
        QCOMPARE(bench.lab.logins(), 1);
    }

    void aDraftIsTriedAndKeptAsAControlThatTheGateRuns()
    {
        Bench bench;
        User& user = bench.user;
        user.click("editProgram");
        bench.retype(QString(wrongProgram).replace("n=2", "n=1"));
        user.click("tryDraft");
        bench.launch();
        QCOMPARE(bench.sideMatrix(), (QStringList{"not run", "correct"}));
        QCOMPARE(user.cell(bench.cellKey).data(), "not run");

        user.click("keepControl");
        user.type("prints 1");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("program"), "n=2");
        user.keys("Ctrl+G");
        VERIFY_CONTAINS(user.sees("rerunWarnings"), "no other node");
        bench.launch();
        const QString fails = "behaves incorrectly";
        QCOMPARE(bench.sideMatrix(), (QStringList{fails, fails, "not run", fails, "correct"}));
        user.clickRow("study", 0);
        VERIFY_CONTAINS(user.sees("studyDetail"), "SHA-256 of the source");

        user.clickTab("control 1");
        user.click("removeControl");
        QCOMPARE(bench.sideMatrix().size(), 4);
    }

    void aDraftOutlastsARestartAndBecomesARevision()
    {
        Bench bench;
        User& user = bench.user;
        user.keys("Ctrl+1 F4");
        bench.retype("include 'n.inc'\nprint '(a,i0)', 'n=', n\nend\n");
        user.keys("Alt+Down");
        VERIFY_CONTAINS(user.sees("program"), "n=2");
        user.keys("Alt+Up");
        user.restart();
        VERIFY_CONTAINS(user.sees("draft p.f90"), "n.inc");

        user.click("draftSteps");
        user.click("fileFlags");
        user.type("-O1");
        user.click("addFiles");
        user.chooseFile(bench.sandbox.write("n.inc", "integer :: n = 1\n"));
        user.click("fileFlags");
        user.type("-g");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("formError"), "The flags of n.inc would have no effect");
        user.click("fileFlags");
        user.keys("Ctrl+A Del Return");
        user.keys("Ctrl+R");
        VERIFY_CONTAINS(user.sees("script"), "-fopenmp -O1 p.f90");
        bench.launch();
        QCOMPARE(user.sees("verdictPill"), "Legal");

        user.click("keepRevision");
        QCOMPARE(user.cell(bench.cellKey).data(), "correct");
        QCOMPARE(user.sees("verdictPill"), "Legal (stale)");
        user.keys("Ctrl+Z");
        user.click("discardDraft");
        QCOMPARE(user.cell(bench.cellKey).data(), "not run");
        QCOMPARE(user.sees("verdictPill"), "Legal");
    }

    void aSweepAndItsRepeatsShowBesideTheMatrix()
    {
        Bench bench;
        User& user = bench.user;
        user.keys("Ctrl+Shift+R");
        user.paste("-O0\nOMP_NUM_THREADS=2\n");
        user.keys("Tab");
        bench.retype("3");
        QCOMPARE(user.sees("accept"), "Launch 6 runs");
        bench.launch();
        QCOMPARE(bench.sideMatrix(), QStringList(2, "behaves incorrectly"));
        QCOMPARE(user.sees("status"), "Not yet run");
    }

    void gapsAreFilledForOneFindingOrTheList()
    {
        Bench bench;
        User& user = bench.user;
        user.keys("Ctrl+Shift+G");
        QCOMPARE(user.rows("gapMachines"), QStringList{"lab: 1 cell"});
        user.keys("Down");
        QCOMPARE(user.sees("accept"), "Launch 2 runs");
        bench.launch();
        QCOMPARE(std::ranges::count(user.window().state().list.all(), "Open",
                                    [](const Summary& each) { return each.status.label(); }),
                 2);
        user.keys("Ctrl+Shift+G Down");
        QVERIFY(!user.find("accept")->isEnabled());
        user.keys("Escape");

        user.clickCell(bench.cellKey);
        user.keys("Alt+R");
        user.choose({"Export a C-Vise"});
        QDir().mkpath(bench.sandbox.path("reduce"));
        user.chooseFile(bench.sandbox.path("reduce"));
        VERIFY_CONTAINS(readFile(bench.sandbox.path("reduce/interesting.sh")), "gfortran-12 -fopenmp p.f90");
    }

    void aMachineIsMadeAndTestedWithoutJson()
    {
        Bench bench;
        User& user = bench.user;
        user.clickTab("Machines");
        user.click("addMachine");
        user.choose({"By hand"});
        user.type("lab-alias");
        user.click("host");
        user.type("lab-alias");
        user.click("sshOptions");
        user.paste("-F " + bench.lab.path("ssh_config"));
        user.click("accept");
        QCOMPARE(user.rows("machineList"), (QStringList{"lab (lab-alias)", "lab-alias"}));

        for (const QString kind : {"The CPU", "A GPU"}) {
            user.click("addTarget");
            user.choose({kind});
            user.type(kind.right(3));
            user.keys("Return");
        }
        user.click("addToolchain");
        user.choose({"GCC"});
        user.click("accept");
        VERIFY_CONTAINS(user.sees("formError"), "needs a family, a version");
        user.click("version");
        user.type("12");
        for (const auto& [field, text] : {std::pair("fortran", "gfortran-12"), {"c", "gcc-11"}, {"c++", " "}}) {
            user.click(QString("compiler-") + field);
            bench.retype(text);
        }
        user.click("flags-acc");
        user.keys("Ctrl+A Del Return");

        user.click("testConnection");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("testOutcome"), "4 of 6 steps passed", patienceMs);
        const QString details = user.rows("steps", 2).join('\n');
        VERIFY_CONTAINS(details, "version " + gfortranVersion(12));
        VERIFY_CONTAINS(details, noDeviceCause());
        VERIFY_CONTAINS(details, "gcc-11");

        user.clickRow("targets", 1);
        user.click("removeTarget");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("testOutcome"), "before the machine was edited");
        QCOMPARE(must(machines::load())[1].targets.size(), 1);
        user.keys("Ctrl+2 F6"); // The finding is out of sight, so the key does nothing to it.
        QCOMPARE(user.sees("verdictPill"), "No verdict");
    }

    void aCheckoutsTargetsAndToolchainsAreOffered()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        writeMachines({QJsonObject{{"name", "m"}, {"targets", QJsonArray()}, {"toolchains", QJsonArray()}}});
        User user(sandbox.workspace());
        user.drop(checkout.root());
        user.keys("Ctrl+,");
        user.click("addTarget");
        user.choose({"Big unified"});
        user.click("accept");
        user.click("addToolchain");
        user.choose({"From the checkout", "Alpha"});
        user.click("compiler-fortran");
        user.type("afc");
        user.click("accept");
        const Machine machine = must(machines::load())[0];
        QCOMPARE(machine.targets.value(0).env["HSA_XNACK"], "1");
        QCOMPARE(machine.installs.value(0).targets, QStringList{"Big unified"});
        VERIFY_CONTAINS(machine.installs.value(0).setup, "module load");
    }
};

QTEST_MAIN(RerunWindowTest)
#include "tst_rerunwindow.moc"
