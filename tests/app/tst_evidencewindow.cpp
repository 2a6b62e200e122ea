#include "tests/app/user.h"

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on one finding, with gfortran 12 on this computer.
struct Scene {
    Sandbox sandbox;
    QString cellKey = "GCC " + gfortranVersion(12) + ", CPU";
    User user;

    Scene(const QString& program, const Check& check) : user(prepared(program, check)) {}

    void writeMachine(const QString& flags) const
    {
        QJsonObject toolchain = gfortranToolchain(12);
        toolchain["flags"] = QJsonObject{{"omp", flags}};
        writeMachines({QJsonObject{{"name", "here"},
                                   {"workdir", sandbox.path("jobs")},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", QJsonArray{toolchain}}}});
    }

    QString prepared(QString program, const Check& check) const
    {
        writeMachine("-fopenmp");
        const QString path = sandbox.write("p.f90", program.replace("FOLDER", sandbox.path("")));
        must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create))
                 .create(must(readNewFinding({.id = "it", .paths = {path}, .check = check}, {}))));
        return sandbox.workspace();
    }

    void rerun()
    {
        User::waitFor([this] { return user.cell(cellKey).isValid(); }, "the machine's cell");
        user.clickCell(cellKey);
        user.keys("Ctrl+R");
        user.click("accept");
        User::waitFor([this] { return user.window().state().jobs.active().isEmpty(); }, "the job");
        user.settle();
    }

    QString cell() { return user.cell(cellKey).data().toString(); }
};

} // namespace

class EvidenceWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aBugThatShowsOnceInTwoRunsIsOpen()
    {
        Scene scene("logical again\ninquire(file='FOLDER/ran', exist=again)\nopen(9, file='FOLDER/ran')\n"
                    "print '(a)', merge('PASS', 'FAIL', again)\nend\n",
                    {"out:PASS", {"out:FAIL"}});
        scene.rerun();
        scene.rerun();
        QCOMPARE(scene.cell(), "fails intermittently");
        QCOMPARE(scene.user.sees("status"), "Open");
        VERIFY_CONTAINS(scene.user.sees("messages"), "symptom in 1 of 2");
    }

    void aCellStopsBeingGreenWhenItsMachineChanges()
    {
        Scene scene("print '(a)', 'PASS'\nend\n", {"out:PASS", {"out:FAIL"}});
        scene.rerun();
        QCOMPARE(scene.cell(), "correct");
        scene.writeMachine("-fopenmp -O2");
        User::waitFor([&] { return scene.cell() != "correct"; }, "the cell to change");
        scene.user.clickCell(scene.cellKey);
        VERIFY_CONTAINS(scene.user.sees("messages"), "the toolchain's flags have changed");
    }

    void theCheckTabWarnsOfAPairThatCannotDecide()
    {
        Scene scene("print '(a)', 'incorrect'\nend\n", {"out:correct", {"out:incorrect"}});
        scene.rerun();
        QCOMPARE(scene.user.sees("status"), "Inconclusive");
        scene.user.clickTab("Details");
        VERIFY_CONTAINS(scene.user.sees("checkWarnings"), "cannot tell right from wrong");
        scene.user.click("expect");
        scene.user.keys("Ctrl+A");
        scene.user.paste("outre:\\bcorrect");
        scene.user.keys("Return");
        QCOMPARE(scene.user.sees("checkWarnings"), "");
        QCOMPARE(scene.user.sees("status"), "Open");
    }
};

QTEST_MAIN(EvidenceWindowTest)
#include "tst_evidencewindow.moc"
