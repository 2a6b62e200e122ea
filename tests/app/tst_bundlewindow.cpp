#include "models/workspace/edit/newfinding.h"
#include "tests/app/user.h"

#include <QComboBox>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Makes a finding whose wrong answer is only reported, with these commands.
void report(const Sandbox& sandbox, const QString& commands)
{
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
    const NewFinding request{.id = "it",
                             .paths = {sandbox.write("p.f90", "print *, 'n=', 2\nend\n")},
                             .check = {"prints:n=1"},
                             .reportedFailures = {{{{"GCC", gfortranVersion(12)}, "CPU"}, commands, "n= 2"}}};
    must(workspace.create(must(readNewFinding(request, {}))));
}

void waitForOutcome(User& user, const QString& words)
{
    User::waitFor([&] { return user.sees("bundleOutcome").contains(words); }, words);
    user.settle();
}

} // namespace

class BundleWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aReportsCommandsRunOnlyOnceTheyAreAccepted()
    {
        const Lab lab;
        const Sandbox sandbox;
        writeMachines({lab.machine()});
        report(sandbox, gfortran(12) + " p.f90");
        User user(sandbox.workspace());
        user.keys("F9");
        waitForOutcome(user, "has not been tested");
        QVERIFY(!user.find("bundleMachine")->isVisible());
        user.click("testBundle");
        VERIFY_CONTAINS(user.sees("bundleCommands"), gfortran(12) + " p.f90");
        user.keys("Escape");
        QCOMPARE(lab.logins(), 0);

        user.click("testBundle");
        user.click("accept");
        waitForOutcome(user, "shows the bug in a clean environment on lab");
        user.click("showBundleOutput");
        VERIFY_CONTAINS(user.sees("bundleOutput"), "The bug shows.");
        user.keys("Escape Escape");
        user.restart();
        user.keys("F9");
        waitForOutcome(user, "shows the bug");
    }

    void aTestOnAChosenMachineCanBeCancelled()
    {
        const Lab lab;
        const Sandbox sandbox;
        QJsonObject other = lab.machine();
        other["name"] = "other";
        writeMachines({lab.machine(), other});
        const QString started = lab.path("started");
        report(sandbox, gfortran(12) + " p.f90\ntouch '" + started + "'\nsleep 600\n./a.out");
        User user(sandbox.workspace());
        user.keys("F9");
        waitForOutcome(user, "has not been tested");
        user.find("bundleMachine")->setFocus();
        user.keys("Down");
        user.click("testBundle");
        user.click("accept");
        User::waitFor([&] { return QFile::exists(started); }, "the bundle to run");
        VERIFY_CONTAINS(user.sees("bundleOutcome"), "Testing the bundle. other");
        user.click("cancelBundleTest");
        waitForOutcome(user, "has not been tested");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(lab.workdir()), settlingMs);
    }
};

QTEST_MAIN(BundleWindowTest)
#include "tst_bundlewindow.moc"
