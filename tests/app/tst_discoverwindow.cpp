#include "models/workspace/edit/newfinding.h"
#include "models/workspace/machines.h"
#include "tests/app/user.h"
#include "tests/support/cluster.h"
#include "tests/support/modules.h"

#include <QStandardPaths>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window without any machine, on a finding that gfortran 11 refuses and 12 gets right.
struct FirstDay {
    Sandbox sandbox;
    User user{prepared()};

    QString prepared() const
    {
        writeFile(machines::filePath(), "");
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
        must(workspace.create(must(readNewFinding(
            {.id = "it", .paths = {fixturePath("masked.f90")}, .check = {"out:n=1", {"compile:."}}}, {}))));
        return sandbox.workspace();
    }

    void waitForButton(const QString& text)
    {
        User::waitFor([&] { return user.find("accept")->isEnabled() && user.sees("accept").startsWith(text); }, text);
        user.settle();
    }

    /// Returns the columns of the compiler that was found there.
    QStringList row(const QString& origin)
    {
        QStringList texts;
        for (const int column : {0, 2, 3, 4}) {
            texts << user.rows("foundCompilers", column).value(user.rows("foundCompilers", 1).indexOf(origin));
        }
        return texts;
    }

    void tickOnly(const QStringList& origins)
    {
        const QStringList all = user.rows("foundCompilers", 1);
        for (int row = 0; row < all.size(); ++row) {
            user.tick("foundCompilers", row, origins.contains(all[row]));
        }
    }

    void launch()
    {
        waitForButton("Launch");
        user.click("accept");
        User::waitFor([this] { return user.window().state().jobs.active().isEmpty(); }, "the job");
        user.settle();
    }
};

} // namespace

class DiscoverWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void fromAnEmptyMachinesFileToADecidedCellByClicks()
    {
        const Cluster cluster;
        const Lab& lab = cluster.lab();
        addGccModule(lab, "gcc/11", 11);
        writeFile(lab.path("modules/llvm/99.1"), "#%Module\n");
        useModules(lab, lmod, "export SLURM_CONF=" + lab.path("slurm/slurm.conf"));
        // ssh finds its configuration by the account's home, whatever HOME says.
        const QString ssh = writeFile(
            lab.path("me/bin/ssh"),
            ("#!/bin/sh\nexec " + QStandardPaths::findExecutable("ssh") + " -F ~/.ssh/config \"$@\"\n").toUtf8());
        QFile::setPermissions(ssh, QFile::ReadOwner | QFile::ExeOwner);
        writeFile(lab.path("me/.ssh/config"), readBytes(lab.path("ssh_config")));
        qputenv("HOME", lab.path("me").toUtf8());
        qputenv("PATH", lab.path("me/bin:").toUtf8() + qgetenv("PATH"));
        FirstDay day;
        User& user = day.user;

        user.clickTab("Machines");
        VERIFY_CONTAINS(user.sees("noMachines"), "No machine yet");
        user.click("addMachine");
        user.choose({"lab-alias"});
        user.click("accept");
        day.waitForButton("Try");
        QCOMPARE(user.sees("schedulerOptions"), "-p all -t 30 --nodes=1 --exclusive");
        user.click("askNode");
        User::waitFor([&] { return user.sees("discoverError").contains("has no GPU"); }, "the node's answer");
        day.tickOnly({"module gcc/11", "module llvm/99.1"});
        QCOMPARE(user.sees("accept"), "Try 2 compilers");
        user.click("accept");
        day.waitForButton("Save");
        const QString older = "GCC " + gfortranVersion(11);
        QCOMPARE(day.row("module gcc/11"), (QStringList{older, "", "works on CPU", ""}));
        QCOMPARE(day.row("module llvm/99.1")[2], "does not work");
        QVERIFY(!day.row("module llvm/99.1")[3].isEmpty());
        user.click("accept");
        QCOMPARE(user.rows("toolchains"), QStringList{older});

        user.clickTab("Triage");
        user.click("rerun");
        VERIFY_CONTAINS(user.sees("outlook"), "1 run in 1 job on lab-alias");
        VERIFY_CONTAINS(user.sees("script"), "gfortran -fopenmp masked.f90 -o repro\n./repro");
        QVERIFY(!user.sees("script").contains("faultline_say"));
        user.click("toggleScript");
        VERIFY_CONTAINS(user.sees("script"), "faultline_say");
        day.launch();
        QCOMPARE(user.cell(older + ", CPU").data(), "not supported");
        VERIFY_CONTAINS(user.sees("jobStatus"), "1 run finished on lab-alias: 1 shows the bug");

        // The centre installs a new release.
        addGccModule(lab, "gcc/12", 12);
        user.clickTab("Machines");
        user.click("discoverMachine");
        day.waitForButton("Try 1 compiler");
        QCOMPARE(day.row("module gcc/12")[1], "new");
        user.click("accept");
        day.waitForButton("Save");
        user.click("saveAndCheck");
        User::waitFor([] { return QApplication::activeModalWidget() != nullptr; }, "the check's dialog");
        day.launch();
        user.clickTab("Triage");
        QCOMPARE(user.sees("status"), "Fixed in " + gfortranVersion(12));
        QCOMPARE(lab.logins(), 1);

        // Two jobs are ended while they wait for their nodes, and are made up for together.
        cluster.ask("scontrol update PartitionName=all State=DOWN");
        user.click("rerun");
        user.keys("Alt+J 2");
        day.waitForButton("Launch 2 runs");
        user.click("accept");
        User::waitFor([&] { return cluster.ask("squeue -h -t PENDING | wc -l") == "2"; }, "both jobs");
        cluster.ask("scancel --name=faultline; scontrol update PartitionName=all State=UP");
        User::waitFor([&] { return user.sees("cutOffJobs").startsWith("2 jobs on lab-alias left 2 runs undone"); },
                      "the offer");
        user.click("resubmitJob");
        day.launch();
        VERIFY_CONTAINS(user.sees("jobStatus"), "1 shows the bug, 1 passes");
        QCOMPARE(user.sees("cutOffJobs"), "");
    }

    void aCentreIsAddedFromItsProfileWithoutALogin()
    {
        FirstDay day;
        User& user = day.user;
        user.clickTab("Machines");
        user.click("addMachine");
        user.choose({"A centre", "Aurora"});
        VERIFY_CONTAINS(user.sees("profileNote"), "has not been tried there");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("formError"), "Give your project");
        user.click("project");
        user.type("Catalyst");
        user.click("parallel");
        user.type("12");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("machineSummary"), "PBS -A Catalyst -q debug");
        user.click("editMachine");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("machineSummary"), "has not been tried there");
        QCOMPARE(must(machines::load())[0].parallel, 12);
    }
};

int main(int argc, char** argv)
{
    Cluster::isolate(argv);
    const QApplication application(argc, argv);
    DiscoverWindowTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_discoverwindow.moc"
