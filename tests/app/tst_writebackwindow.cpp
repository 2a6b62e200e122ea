#include "models/workspace/edit/newfinding.h"
#include "tests/app/user.h"
#include "tests/support/git.h"
#include "tests/support/specpdf.h"

using namespace faultline;
using namespace faultline::test;

namespace {

void createOwnFinding(Team& team)
{
    const NewFinding request{.id = "mine", .paths = {team.sandbox.write("a.c", "int main() { return 0; }\n")}};
    must(team.ann.workspace.create(must(readNewFinding(request, team.ann.workspace.path()))));
}

void showSum(User& user)
{
    user.window().state().current.reveal("sum");
    user.settle();
}

} // namespace

class WriteBackWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void theStatusBarCountsEditsAndOpensTheDialog()
    {
        Team team;
        createOwnFinding(team);
        team.ann.edit(setting(&FindingFields::owner, "ann"), "ports/loop");
        User user(team.ann.workspace.path());
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("waitingEdits"), "1 edit to write back", settlingMs);
        showSum(user);
        user.keys("Ctrl+1");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("waitingEdits"), "2 edits to write back", settlingMs);

        user.click("waitingEdits");
        VERIFY_CONTAINS(user.sees("writeBackDiff"), "+verdict: {value: legal");
        QVERIFY(!user.sees("writeBackDiff").contains("int main"));
        user.tick("newFindings", 0, true);
        VERIFY_CONTAINS(user.sees("writeBackDiff"), "+++ b/data/findings/proposed/mine.c");
        user.click("accept");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("waitingEdits"), "", settlingMs);
        QVERIFY(QFile::exists(team.ann.git.path("data/findings/proposed/mine.c")));
    }

    void withoutACheckoutATeamFolderIsOffered()
    {
        Team team(Team::Start::Empty);
        createOwnFinding(team);
        User user(team.ann.workspace.path());
        user.keys("Ctrl+B");
        VERIFY_CONTAINS(user.sees("writeBackExplanation"), "choose a team folder");
        user.click("otherCheckout");
        user.chooseFile(team.ann.git.root());
        VERIFY_CONTAINS(user.sees("writeBackDiff"), "+++ b/findings/mine/program/a.c");
        user.click("accept");
        team.ann.git.commit();
        team.bob.takeFrom(team.ann);
        QCOMPARE(team.bob.list(), "mine");
    }

    void aConflictInGitIsShownAndSettled()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        bob.edit(edits::setVerdict(Legality::Illegal, "a race"));
        ann.publish();
        bob.publish();
        QVERIFY(!bob.git.pull(ann.git));

        User user(bob.workspace.path());
        showSum(user);
        user.keys("F5");
        VERIFY_CONTAINS(user.sees("conflict"), "Yours: (bob) Illegal: a race\nTheirs: (ann) Legal: fine");
        user.click("takeSource");
        user.keys("Ctrl+B");
        user.click("accept");
        bob.git.commit();
        ann.takeFrom(bob);
        QCOMPARE(must(ann.finding().values.verdict).why, "fine");
    }

    void aLegalVerdictWithACheckedQuoteShowsItsRulingCommand()
    {
        Team team;
        team.ann.import(writeSpecification(team.sandbox.path("spec.pdf"), "OpenMP", "9.1"));
        team.ann.edit(edits::addCitations({{"OpenMP", "9.1", "1.2.1", {}, {}, "The size is positive."}}));
        team.ann.edit(edits::setVerdict(Legality::Legal, "It's allowed."));
        User user(team.ann.workspace.path());
        showSum(user);
        const QString command = "review.py rule sum --spec openmp-9.1.txt --section 1.2.1 "
                                "--quote 'The size is positive.' --why 'It'\\''s allowed.'";
        VERIFY_CONTAINS(user.find("rulingCommand")->property("plainText").toString(), command);
        user.keys("Ctrl+B");
        user.click("rulingCommandsCopy");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), command);
    }
};

QTEST_MAIN(WriteBackWindowTest)
#include "tst_writebackwindow.moc"
