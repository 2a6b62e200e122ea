#include "models/domain/duplicates/likelyduplicates.h"
#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <QHeaderView>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSemaphore>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Opens a window on the fixture checkout, showing its first finding, "sum".
struct Desktop {
    Sandbox sandbox;
    QString machines = sandbox.write("config/faultline/machines.json", "{\"machines\": []}");
    Checkout checkout{sandbox};
    User user{sandbox.workspace()};

    Desktop()
    {
        user.drop(checkout.root());
        user.clickRow("findings", 2);
    }
    Store store() const { return Store(sandbox.workspace()); }
};

} // namespace

class CheckoutWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aCheckoutIsImportedFromTheWelcomePage()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        replaceIn(checkout.finding("ports/twin.c"), "// end site\n", "");
        User user(sandbox.workspace());
        user.click("welcomeCheckout");
        user.chooseFile(checkout.root());
        QCOMPARE(user.sees("findingCount"), "3 findings");
        VERIFY_CONTAINS(user.sees("importProblems"), "twin.c:7");
        user.click("importProblemsDetails");
        VERIFY_CONTAINS(user.sees("problems"), "The finding was not read");
    }

    void aRewrittenProgramIsShownWithTheFindingsOwnFile()
    {
        Desktop desktop;
        User& user = desktop.user;
        desktop.checkout.setCaseProgram("program rewritten\nend\n");
        replaceIn(desktop.checkout.finding("reviews/sum.json"), "\"confirmed\"", "\"refuted\"");
        user.keys("F5");
        VERIFY_CONTAINS(user.sees("notice"), "rewritten program");
        VERIFY_CONTAINS(user.sees("notice"), "refutes this program");
        VERIFY_CONTAINS(user.sees("program"), "program rewritten");
        user.clickTab("the finding's own file");
        VERIFY_CONTAINS(user.sees("program"), "program total");
    }

    void furtherCasesAreAmongTheStudies()
    {
        Desktop desktop;
        User& user = desktop.user;
        desktop.checkout.addFurtherCase();
        user.keys("F5");
        user.clickTab("Experiments");
        user.click("casesStudy");
        QCOMPARE(user.rows("study", 1), QStringList{"correct"});
        VERIFY_CONTAINS(user.sees("studyDetail"), "sum-O0 runs the same program with the flags “-O0”");
    }

    void anImportCanBeCancelled()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        User user(sandbox.workspace());
        QSemaphore busy;
        user.window().state().thread.work([&] { return busy.tryAcquire(1, patienceMs); }, this, [](bool) {});
        user.window().state().importer.importPaths({checkout.root()});
        QTRY_VERIFY_WITH_TIMEOUT(user.find("cancelImport")->isVisible(), patienceMs);
        QTest::mouseClick(user.find("cancelImport"), Qt::LeftButton);
        busy.release();
        user.settle();
        QCOMPARE(user.sees("importing") + user.sees("errors"), "");
        QCOMPARE(Store(sandbox.workspace()).list(), "");
    }

    void theWindowBrowsesAndAScriptWritesWhileAnImportReads()
    {
        Desktop desktop;
        User& user = desktop.user;
        WindowState& state = user.window().state();
        replaceIn(desktop.checkout.finding("ports/twin.c"), "is refused", "is turned down");
        // With all the threads that read files held up, the refresh stays in its reading step.
        QSemaphore busy;
        for (int thread = 0; thread < QThread::idealThreadCount(); ++thread) {
            state.thread.workAside([&] { return busy.tryAcquire(1, patienceMs); }, this, [](bool) {});
        }
        QTest::keyClick(user.window().windowHandle(), Qt::Key_F5);
        QTest::keyClick(user.window().windowHandle(), Qt::Key_Up);
        QTest::keyClick(user.window().windowHandle(), Qt::Key_1, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("title") + ": " + user.sees("verdictPill"), "loop is refused: Legal",
                                  patienceMs);
        desktop.store().edit(edits::setTitle("from a script"));
        QVERIFY(state.imports.isRunning());

        busy.release(QThread::idealThreadCount());
        user.settle();
        QCOMPARE(user.sees("title"), "loop is turned down");
        user.keys("Alt+Down");
        QCOMPARE(user.sees("title"), "from a script");
    }

    void aVerdictKeyNeverReachesAFindingSelectedAfterIt()
    {
        Desktop desktop;
        User& user = desktop.user;
        QSemaphore busy;
        user.window().state().thread.work([&] { return busy.tryAcquire(1, patienceMs); }, this, [](bool) {});
        QTest::keyClick(user.window().windowHandle(), Qt::Key_Up);
        QTest::keyClick(user.window().windowHandle(), Qt::Key_1, Qt::ControlModifier);
        QTest::keyClick(user.window().windowHandle(), Qt::Key_Up);
        busy.release();
        user.settle();
        QVERIFY(!must(desktop.store().workspace.undoState()).undo);
    }

    void undoNeverBringsBackTextThatItHasUndone()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+1");
        user.type("fine");
        user.click("search");
        user.click("verdictWhy");
        user.keys("Ctrl+Z");
        QCOMPARE(user.sees("verdictWhy"), "");
        user.keys("Ctrl+Z");
        QCOMPARE(user.sees("verdictPill") + user.sees("verdictWhy"), "No verdict");
    }

    void diagnosticsAreCopiedWithoutPrivateNames()
    {
        Desktop desktop;
        desktop.user.keys("Ctrl+P");
        desktop.user.type("copy diagnostics");
        desktop.user.keys("Return");
        const QString text = QApplication::clipboard()->text();
        VERIFY_CONTAINS(text, QString("Qt ") + qVersion() + " on offscreen");
        VERIFY_CONTAINS(text, "4 findings added");
        QVERIFY2(!text.contains(QDir::tempPath()) && !text.contains("a checkout"), qPrintable(text));
    }

    void aDamagedRowFileIsNamedAgainAfterARestart()
    {
        Desktop desktop;
        desktop.checkout.writeRows("b", "nonsense\n");
        desktop.user.keys("F5");
        desktop.user.restart();
        QTRY_VERIFY_WITH_TIMEOUT(desktop.user.sees("importProblems").contains("b.jsonl.gz:1"), patienceMs);
    }

    void aPullBringsAnOfferToRefresh()
    {
        Desktop desktop;
        User& user = desktop.user;
        replaceIn(desktop.checkout.finding("ports/twin.c"), "is refused", "is turned down");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("refreshOffer").startsWith("Files have changed in"), patienceMs);
        user.click("refreshCheckout");
        QCOMPARE(user.sees("refreshOffer"), "");
        QCOMPARE(user.sees("importChanges"), "1 finding updated, 3 unchanged.");
        QCOMPARE(user.sees("title"), "a reduction loses a term");
        user.click("importChangesDetails");
        QCOMPARE(user.rows("importedFindings"), QStringList{"ports/twin"});
        user.click("accept");
        QCOMPARE(user.sees("title"), "loop is turned down");
    }

    void filtersAreClickedCountedAndSaved()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.click("filters");
        QCOMPARE(user.choose({"Status", "Fixed"}), "Fixed\t2");
        QCOMPARE(user.sees("search"), "status:fixed");
        QCOMPARE(user.sees("findingCount"), "2 of 4 findings");
        QCOMPARE(user.sees("status"), "Fixed in 10.10");

        user.click("saveSearch");
        user.type("R&D");
        user.keys("Return");
        user.restart();
        user.chooseQueue("All findings");
        QCOMPARE(user.queueCount("R&D"), "2");
        user.keys("Ctrl+Shift+K End");
        QCOMPARE(user.sees("findingCount"), "2 of 4 findings");
    }

    void workingThroughASearchGoesOnFromTheGap()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+K");
        user.type("verdict:none");
        user.keys("Return");
        user.clickRow("findings", 1);
        user.keys("Ctrl+1");
        user.type("fine");
        QCOMPARE(user.sees("findingCount"), "3 of 4 findings");
        user.keys("Alt+Down");
        QCOMPARE(user.sees("title"), "a reduction loses a term");
        QCOMPARE(describeField(Field::Verdict, desktop.store().finding("ports/twin").values), "Legal: fine");
    }

    void aVerdictKeyStraightAfterASearchGoesToWhatItFinds()
    {
        Desktop desktop;
        desktop.user.keys("Ctrl+K");
        desktop.user.type("twin");
        desktop.user.keys("Ctrl+4");
        QCOMPARE(desktop.store().list("verdict:disputed"), "ports/twin");
    }

    void aVerdictKeyChangesNoFindingThatIsOutOfSight()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+K");
        user.paste("verdict:none");
        user.keys("Ctrl+T Home Shift+Down Ctrl+1");
        user.type("both");
        user.keys("Return Ctrl+T Ctrl+2");
        QCOMPARE(desktop.store().list("verdict:legal"), "ports/loop ports/twin");
        user.keys("Alt+Down");
        QCOMPARE(user.sees("title"), "a reduction loses a term");
    }

    void theTableSortsByAClickedColumn()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.click("wideList");
        const QHeaderView* header = user.find<QTableView>("findings")->horizontalHeader();
        QVERIFY(!header->isSectionHidden(FindingListModel::Ticket));
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          QPoint(header->sectionViewportPosition(FindingListModel::Status) + 20, 5));
        QCOMPARE(user.rows("findings").first(2),
                 (QStringList{"a reduction loses a term", "a generated program faults"}));
        user.keys("Down Return");
        QCOMPARE(user.sees("title"), "a generated program faults");
    }

    void aBulkEditIsOneUndoStep()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.clickRow("findings", 0);
        user.clickRow("findings", 1, Qt::ShiftModifier);
        QCOMPARE(user.sees("bulkEdit"), "Edit 2…");
        user.keys("Ctrl+E Down Return");
        VERIFY_CONTAINS(user.sees("bulkError"), "needs its text");
        user.keys("Tab");
        user.type("a race");
        user.keys("Return");
        QCOMPARE(desktop.store().list("verdict:illegal"), "ports/loop ports/twin");
        user.keys("Ctrl+Z");
        QCOMPARE(desktop.store().list("verdict:illegal"), "");
    }

    void cellsAreMovedAndRunsVoidedWithAReason()
    {
        Desktop desktop;
        User& user = desktop.user;
        const auto told = [&](const QString& cellKey) {
            return user.cell(cellKey).data(Qt::AccessibleTextRole).toString();
        };
        user.clickCell("Beta 2.0, Small");
        user.click("moveCell");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("answerError"), "Give a reason");
        user.type("the same defect");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("messages"), "Overruled as “this bug”: the same defect");
        user.click("restoreEvidence");
        VERIFY_CONTAINS(told("Beta 2.0, Small"), "fails another way");

        user.clickCell("Alpha 10.10, Big copy");
        user.clickTab("Runs");
        user.click("voidRun");
        user.type("a stale binary");
        user.keys("Return");
        for (const char* part : {"behaves incorrectly", "overruled", "ran in only one environment"}) {
            VERIFY_CONTAINS(told("Alpha 10.10, Big copy"), part);
        }
        user.clickRow("runs", 1);
        user.click("voidRun");
        user.type("that too");
        user.keys("Return");
        VERIFY_CONTAINS(told("Alpha 10.10, Big copy"), "unknown: no result");
        user.click("voidRun");
        VERIFY_CONTAINS(told("Alpha 10.10, Big copy"), "behaves incorrectly");
    }

    void aControlShowsAsADiffThatScrollsAsOne()
    {
        Desktop desktop;
        User& user = desktop.user;
        for (const char* file : {"sum.f90", "controls/sum.f90"}) {
            replaceIn(desktop.checkout.finding(file), "  t = 0\n", QByteArray("  t = 0\n").repeated(200));
        }
        user.keys("F5 Ctrl+D");
        QCOMPARE(user.sees("diffCount"), "1 difference");
        auto* left = user.find<QPlainTextEdit>("diffLeft");
        auto* right = user.find<QPlainTextEdit>("diffRight");
        QCOMPARE(left->extraSelections().value(0).cursor.selectedText().trimmed(), "simd");
        QVERIFY(right->verticalScrollBar()->value() > 100);
        user.keys("Ctrl+Home");
        QCOMPARE(right->verticalScrollBar()->value(), 0);
        user.clickTab("sum.f90");
        QVERIFY(user.find("matrix")->isVisible());
    }

    void aLikelyDuplicateIsComparedAndJoined()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.clickRow("findings", 0);
        user.keys("Ctrl+Shift+A");
        VERIFY_CONTAINS(user.rows("similar").value(0), "ports/twin · the same message");
        user.click("compareSimilar");
        VERIFY_CONTAINS(user.sees("diffRight"), "int n = 2;");
        user.click("widenDiff");
        user.click("joinSimilar");
        QCOMPARE(user.rows("findings").first(), "loop is refused");
        QVERIFY(user.window().state().list.model().isUnderRoot(1));
    }

    void editsAreWrittenBackAfterAPreview()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+1 Ctrl+Shift+T");
        user.type("PR42");
        user.keys("Ctrl+B");
        VERIFY_CONTAINS(user.sees("writeBackDiff"), "\n+! report: PR42\n");
        VERIFY_CONTAINS(user.sees("writeBackDiff"), "\n+verdict: {value: legal");
        QVERIFY(!readFile(desktop.checkout.finding("sum.f90")).contains("PR42"));
        user.click("accept");
        VERIFY_CONTAINS(user.sees("program"), "! report: PR42");
        VERIFY_CONTAINS(readFile(desktop.checkout.finding("sum.f90")), "! report: PR42");
    }

    void anExportMergesElsewhereAndAConflictIsShown()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+1 Alt+F");
        user.choose({"Export Workspace"});
        user.chooseFile(desktop.sandbox.path("all.json"));

        Store theirs(desktop.sandbox.path("theirs.faultline"));
        theirs.import(desktop.sandbox.path("all.json"));
        theirs.edit(edits::setVerdict(Legality::Illegal, "a race"));
        user.keys("Ctrl+3");
        user.drop(theirs.workspace.path());
        user.click("merge");
        VERIFY_CONTAINS(user.sees("conflict"), "theirs.faultline has decided the verdict otherwise");
        user.click("takeSource");
        QCOMPARE(user.sees("verdictPill") + user.sees("conflict"), "Illegal");
    }
};

QTEST_MAIN(CheckoutWindowTest)
#include "tst_checkoutwindow.moc"
