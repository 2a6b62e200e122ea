#include "tests/app/user.h"
#include "tests/bench/frames.h"

#include <QComboBox>
#include <QScrollBar>
#include <QSemaphore>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString id = "demo/row-sum";

/// Opens a window with two imported pages, showing the first.
struct Desktop {
    Sandbox sandbox;
    QString machines = sandbox.write("config/faultline/machines.json", "{\"machines\": []}");
    User user{sandbox.workspace()};

    Desktop()
    {
        user.drop(sandbox.write(
            "other.txt",
            pageText().replace("› " + id, "› other").replace(QRegularExpression("Alpha 10: .*"), "Another")));
        user.drop(sandbox.write("page.txt", pageText()));
    }

    Workspace elsewhere() const { return must(Workspace::open(sandbox.workspace(), Workspace::Missing::Fail)); }
    FindingFields stored(const QString& name = id) const { return must(elsewhere().finding(name))->values; }
};

/// Returns the fixture page, enlarged to eight rows, seven columns and a line of 70 characters.
QString fullSizePage()
{
    QString table =
        "| Compiler | MI300A gfx942 unified | MI300A gfx942 copy | MI250X gfx90a | MI300X gfx942 | MI350X gfx950 "
        "| A100 sm_80 separate | A100 sm_80 managed |\n";
    for (int row = 0; row < 8; ++row) {
        table += QString("| NVHPC 25.1%1 ").arg(row) + QString("| fails another way ").repeated(7) + "|\n";
    }
    return pageText().left(pageText().indexOf("| Compiler")) + table + "Program (1 lines)\n!" + QString(69, 'W') + '\n';
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

private slots:
    void importFromTheWelcomePage()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        user.click("welcomeImport");
        user.chooseFile(fixturePath("page.txt"));
        QCOMPARE(user.sees("title"), "Alpha 10: a <b>collapsed</b> reduction & its last row");
        QCOMPARE(user.sees("tags"), "Fortran · OpenMP · wrong answer · regression");
        QCOMPARE(user.sees("nextStepAdvice"), "It is a duplicate of demo/root.");
        VERIFY_CONTAINS(user.sees("importedLegality"), "language models");
        for (const QLabel* label : user.window().findChildren<QLabel*>()) {
            QVERIFY2(label->textFormat() == Qt::PlainText || !label->text().contains("<b>"),
                     qPrintable(label->objectName()));
        }
        user.clickTab("Overview");
        VERIFY_CONTAINS(user.sees("overview"), "Other compilers run it correctly\nBeta 2.0");
        user.clickTab("control 1");
        VERIFY_CONTAINS(user.sees("program"), "end program control");
    }

    void noFrameShowsOneFindingsMatrixBesideAnothersProgram()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        user.drop(sandbox.write("other.txt", pageText().replace("› " + id, "› other").replace("row_sum", "another")));
        user.drop(sandbox.write("page.txt", pageText()));
        VERIFY_CONTAINS(user.sees("program"), "program row_sum");
        QStringList programs;
        const Frames frames(user.find<QTableView>("matrix")->viewport(), [&] {
            if (user.window().state().current.finding()->id() == "other") {
                programs << user.find<QPlainTextEdit>("program")->toPlainText();
            }
        });
        user.keys("Alt+Down");
        QTRY_VERIFY_WITH_TIMEOUT(!programs.isEmpty(), settlingMs);
        VERIFY_CONTAINS(programs.first(), "program another");
    }

    void aCellShowsItsMessageAndCommands()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.clickCell("Alpha 10.10, Big unified");
        QVERIFY2(user.sees("messages")
                     .contains(QRegularExpression("^Alpha 10.10, Big unified(?s).*Expected.*total= 50.*total= 31")),
                 qPrintable(user.sees("messages")));
        user.keys("Right");
        VERIFY_CONTAINS(user.sees("messages"), "node-5 on address 0x7000");
        user.keys("Right Down");
        user.clickTab("Overview");
        QVERIFY(user.sees("overview").indexOf("bin/bfc") < user.sees("overview").indexOf("afc -fopenmp"));
    }

    void searchAndStep()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+K");
        user.type("ANOTHER");
        user.settle();
        QCOMPARE(user.sees("findingCount"), "1 of 2 findings");
        QTRY_COMPARE_WITH_TIMEOUT(user.sees("title"), "Another", patienceMs);
        user.keys("Esc Alt+Up");
        VERIFY_CONTAINS(user.sees("title"), "Alpha 10");
    }

    void findAndCopy()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+F");
        user.type("!$OMP");
        QCOMPARE(user.sees("findCount"), "1 of 2");
        user.keys("Return");
        QCOMPARE(user.sees("findCount"), "2 of 2");
        user.keys("F3 Esc Ctrl+C");
        QCOMPARE(user.find<QPlainTextEdit>("program")->textCursor().blockNumber(), 4);
        QCOMPARE(QApplication::clipboard()->text(), "!$omp");
        user.click("copyProgram");
        QCOMPARE(QApplication::clipboard()->text(), user.window().state().current.finding()->imported.files[0].text);
    }

    void everyFieldIsStoredWithoutASaveButton()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+4");
        user.type("two readings");
        user.keys("Ctrl+Shift+D Down Down Tab");
        user.type("host only");
        user.keys("F2");
        user.type("A new title");
        user.keys("Ctrl+Shift+S");
        user.type("other");
        user.keys("Return");
        user.click("workaround");
        user.keys("Ctrl+A");
        user.type("Use -O1.");
        user.keys("Tab");
        user.type("typed just before leaving");
        user.keys("Alt+Up");
        QCOMPARE(user.sees("notes"), "");
        user.type("typed just before quitting");
        user.restart();

        const FindingFields values = desktop.stored();
        QCOMPARE(describeField(Field::Verdict, values), "Disputed: two readings");
        QCOMPARE(values.disposition, (Disposition{DispositionKind::OutOfScope, "host only"}));
        QCOMPARE(values.title, "A new title");
        QCOMPARE(values.sameAs, "other");
        QCOMPARE(values.workaround, "Use -O1.");
        QCOMPARE(values.notes, "typed just before leaving");
        QCOMPARE(user.sees("title"), "Another");
        QCOMPARE(user.sees("notes"), "typed just before quitting");
    }

    void refusedTextStaysUntilEscape()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+Shift+E");
        user.type("total= 50");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("errors"), "“total= 50” is not a pattern");
        user.keys("Alt+Down Alt+Up");
        QCOMPARE(user.sees("expect"), "total= 50");
        user.keys("Esc");
        QCOMPARE(user.sees("expect"), desktop.stored().check.expect);
        QCOMPARE(user.sees("errors"), "");
    }

    void strayKeysAfterMovingOnChangeNothing()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+1");
        user.type("fine");
        user.keys("Alt+Down Down Space X");
        QVERIFY(must(desktop.elsewhere().finding("other"))->history.isEmpty());
        QCOMPARE(user.sees("errors"), "");
    }

    void aVerdictKeyGoesToTheFindingJustMovedTo()
    {
        Desktop desktop;
        QSemaphore busy;
        desktop.user.window().state().thread.work([&] { return busy.tryAcquire(1, patienceMs); }, this, [](bool) {});
        QTest::keyClick(desktop.user.window().windowHandle(), Qt::Key_Down, Qt::AltModifier);
        QTest::keyClick(desktop.user.window().windowHandle(), Qt::Key_2, Qt::ControlModifier);
        busy.release();
        desktop.user.settle();
        QVERIFY(!desktop.stored().verdict);
        QCOMPARE(must(desktop.stored("other").verdict).value, Legality::Illegal);
    }

    void textThatTheWorkspaceCouldNotTakeHoldsTheWindowOpenAndIsTriedAgain()
    {
        Desktop desktop;
        User& user = desktop.user;
        Database database(desktop.sandbox.workspace(), Database::Missing::Fail);
        database.executeScript("CREATE TRIGGER full BEFORE INSERT ON step BEGIN SELECT RAISE(ABORT, 'no room'); END");
        user.keys("Ctrl+M");
        user.type("an hour's thought");
        user.keys("Alt+Down Ctrl+Q");
        VERIFY_CONTAINS(user.sees("errors"), "no room");
        VERIFY_CONTAINS(user.sees("errors"), "not stored");

        database.executeScript("DROP TRIGGER full");
        user.restart();
        QCOMPARE(desktop.stored().notes, "an hour's thought");
    }

    void undoGoesToTheFindingAndIsInTheHistory()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.click("unspecified");
        user.keys("Ctrl+Z");
        QCOMPARE(user.sees("verdictPill"), "No verdict");
        user.clickRow("findings", 1);
        user.keys("Ctrl+Shift+Z");
        VERIFY_CONTAINS(user.sees("title"), "Alpha 10");
        QCOMPARE(user.sees("verdictPill"), "Unspecified");
        user.clickTab("History");
        QVERIFY(user.sees("history").contains(
            QRegularExpression("(?s)triager redid.*triager undid.*triager changed the verdict")));
    }

    void citationsAreAddedChangedReorderedAndRemoved()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+L");
        user.type("page 12 or so");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("citationLineError"), "is not a citation");
        QCOMPARE(user.sees("citationLine"), "page 12 or so");

        user.click("addCitation");
        user.type("11.5");
        user.keys("Tab");
        user.type("two");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("citationError"), "“two” is not a page");
        user.keys("Ctrl+A");
        user.type("247");
        user.keys("Return");
        user.click("citationUp");
        user.click("editCitation");
        user.click("quote");
        user.type("some words");
        user.click("accept");
        user.clickRow("citations", 0);
        user.keys("Del");
        QCOMPARE(describeField(Field::Citations, desktop.stored()),
                 "OpenMP 5.2 §11.5 p.247 “some words”\nOpenMP 5.2 §5.5.8 p.134");
    }

    void aConflictShowsBothValues()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("F2");
        user.type("Mine");
        user.drop(
            desktop.sandbox.write("page.txt", pageText().replace(QRegularExpression("Alpha 10: .*"), "Retitled")));
        VERIFY_CONTAINS(user.sees("conflict"), "Yours: Mine\nTheirs: Retitled");
        user.click("takeSource");
        QCOMPARE(user.sees("title"), "Retitled");
        QCOMPARE(user.sees("conflict"), "");
    }

    void anotherProcesssEditAppears()
    {
        Desktop desktop;
        must(desktop.elsewhere().edit(id, edits::setVerdict(Legality::Legal, "from a script")));
        QTRY_COMPARE_WITH_TIMEOUT(desktop.user.sees("verdictWhy"), "from a script", patienceMs);
    }

    void badFilesGetABannerAndChangeNothing()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.drop(desktop.sandbox.write("page.txt", pageText().left(900)));
        VERIFY_CONTAINS(user.sees("errors"), "page.txt: the page is truncated");
        user.keys("Ctrl+O");
        user.chooseFile(desktop.sandbox.write("notes.db", "not a database at all"));
        VERIFY_CONTAINS(user.sees("errors"), "notes.db: not a Faultline workspace");
        user.click("dismissErrors");
        user.click("legal");
        QCOMPARE(user.rows("findings").size(), 2);
        QCOMPARE(must(desktop.stored().verdict).value, Legality::Legal);
        QCOMPARE(user.sees("errors"), "");
    }

    void aDroppedSourceFileStartsAFindingThatWaitsForValidFields()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.drop(fixturePath("masked.f90"));
        QCOMPARE(user.sees("newId"), "masked");
        user.keys("Tab Tab");
        user.type("out");
        user.keys("Return");
        VERIFY_CONTAINS(user.sees("newError"), "expects nothing");
        user.type(":check=pass");
        user.keys("Return");
        QCOMPARE(desktop.stored("masked").check, Check{"out:check=pass"});
        VERIFY_CONTAINS(user.sees("noCells"), "No machine has a compiler");
        writeMachines({QJsonObject{{"name", "here"},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", QJsonArray{gfortranToolchain(12)}}}});
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("matrix"), QStringList{"not run"}, patienceMs);
    }

    void theMachinesFileIsSavedOnlyWhenValid()
    {
        Desktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+R");
        VERIFY_CONTAINS(user.sees("rerunError"), "no machine");
        user.click("editMachines");
        user.click("machinesAsText");
        user.keys("Ctrl+A");
        user.paste("{\"machines\": [{\"name\": \"here\", \"targets\": [{\"name\": \"CPU\", \"device\": false}]");
        user.click("accept");
        VERIFY_CONTAINS(user.sees("machinesError"), "not valid JSON");
        user.click("machinesText");
        user.keys("Ctrl+End");
        user.paste(
            ", \"toolchains\": [{\"family\": \"X\", \"version\": \"1\", \"fc\": \"xfc\", \"flags\": {\"omp\": \"-mp\"}}]}]}");
        user.click("accept");
        user.keys("F6 Ctrl+R");
        VERIFY_CONTAINS(user.sees("rerunNote"), "cannot run Alpha 10.1, Big unified");
        user.click("tickAll");
        VERIFY_CONTAINS(user.sees("script"), "xfc -mp -O2 -DROWS=4 repro.f90");
    }

    void aRealMatrixFits_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("with 70 columns of program") << QSize(1440, 900);
        QTest::newRow("small") << QSize(1280, 720);
    }

    void aRealMatrixFits()
    {
        QFETCH(QSize, size);
        const Sandbox sandbox;
        User user(sandbox.workspace());
        user.window().resize(size);
        user.drop(sandbox.write("page.txt", fullSizePage()));
        QCOMPARE(user.window().size(), size);
        const auto* matrix = user.find<QTableView>("matrix");
        QTRY_VERIFY_WITH_TIMEOUT(matrix->viewport()->rect().contains(matrix->visualRect(matrix->model()->index(7, 6))),
                                 settlingMs);
        QVERIFY(size.width() < 1440 || user.find<QPlainTextEdit>("program")->horizontalScrollBar()->maximum() == 0);
    }
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
