#include "models/workspace/demo.h"
#include "tests/app/user.h"
#include "tests/support/checkout.h"

using namespace faultline;
using namespace faultline::test;

class NewcomerTest : public QObject
{
    Q_OBJECT

private slots:
    void theDemoShowsEachKindOfCaseFromRealRuns()
    {
        const Sandbox sandbox;
        Store store(demo::path());
        must(demo::fill(store.workspace));
        QVERIFY(must(store.workspace.list()).size() >= 12);
        for (const char* query : {"status:open", "status:fixed", "regression:yes", "is:duplicate", "verdict:none",
                                  "verdict:legal", "family:GCC", "family:LLVM", "model:acc"}) {
            QVERIFY2(!store.list(query).isEmpty(), query);
        }
        QString failures;
        qsizetype controls = 0;
        qsizetype citations = 0;
        for (const QString& id : store.list().split(' ')) {
            const Finding finding = store.finding(id);
            failures += finding.failure;
            controls += finding.controls.size();
            citations += finding.values.citations.size();
            QCOMPARE(finding.program.files[0].text,
                     readFile(SOURCE_DIR "/resources/demo/programs/" + finding.program.files[0].name));
            QVERIFY(finding.imported.reports.isEmpty() && !finding.hasStaleVerdict());
            for (const Run& run : finding.runs) {
                QVERIFY(run.voidText.isEmpty() && run.revision == finding.revision);
                QCOMPARE(run.compilerVersion, run.cellKey.toolchain.version);
                QVERIFY(run.cellKey.target == "CPU" || run.cellKey.target == "x86-64 offload");
            }
        }
        QVERIFY(controls > 0 && citations > 0);
        for (const char* failure : {"refused", "compiler crash", "wrong answer"}) {
            VERIFY_CONTAINS(failures, failure);
        }
    }

    void aNewcomerRerunsComparesAndDraftsWithoutConfiguring()
    {
        const Sandbox sandbox;
        User user(Workspace::defaultPath());
        user.keys("Return Ctrl+Shift+P");
        user.type("update-stride");
        user.keys("Return");
        const WindowState& state = user.window().state();
        QCOMPARE(state.current.finding()->id(), "update-stride");
        const qsizetype recorded = state.current.finding()->runs.size();

        user.click("demoRerun");
        user.click("accept");
        QTRY_VERIFY_WITH_TIMEOUT(state.current.finding()->runs.size() > recorded &&
                                     user.window().state().jobs.active().isEmpty(),
                                 patienceMs);
        QVERIFY(std::ranges::any_of(state.current.finding()->runs,
                                    [](const Run& run) { return run.machine == "local" && run.voidText.isEmpty(); }));

        user.click("demoCompare");
        QVERIFY(user.rows("differences").contains("fixed"));
        user.click("demoTicket");
        VERIFY_CONTAINS(user.sees("section program"), "#pragma omp target update");
        user.keys("Escape");

        // Nothing from the demo reaches the user's own workspace, and the demo keeps the user's runs.
        user.click("demoLeave");
        QVERIFY(state.list.all().isEmpty());
        QCOMPARE(user.sees("recent1"), "demo.faultline");
        user.click("welcomeDemo");
        QVERIFY(state.current.finding()->runs.size() > recorded);
    }

    void theNextButtonLeadsFromTheDemosFailingBuildToATicket()
    {
        const Sandbox sandbox;
        User user(sandbox.workspace());
        const auto waitForStep = [&](const QString& step) {
            User::waitFor(
                [&] {
                    return user.sees("nextStep") == "Next: " + step && user.window().state().jobs.active().isEmpty();
                },
                qPrintable(step));
            user.settle();
        };
        user.click("welcomeDemo");
        user.click("demoCapture");
        user.keys("Return");
        User::waitFor([&] { return !user.sees("captureCopied").isEmpty(); }, "the capture");
        const QString id = user.sees("newId");
        user.click("accept");
        User::waitFor([&] { return user.sees("findingId") == id; }, "the new finding");
        waitForStep("Reduce…");
        user.click("nextStep");
        user.click("accept");
        User::waitFor([&] { return !user.sees("dismissReduction").isEmpty(); }, "the reduction");
        user.click("closeReduction");
        waitForStep("Use the Reduced Program");
        user.click("nextStep");
        QCOMPARE_LT(user.sees("program").count('\n'), 15);
        waitForStep("Confirm…");
        user.click("nextStep");
        user.click("accept");
        waitForStep("Give a Verdict");
        user.click("legal");
        user.click("nextStep");
        VERIFY_CONTAINS(user.sees("section program"), "#pragma omp target update");
        user.click("closeTicket");
        QVERIFY(!QApplication::activeModalWidget());
    }

    void thePaletteAndTheSheetHoldTheMenus()
    {
        const Sandbox sandbox;
        writeMachines({});
        User user(sandbox.workspace());
        user.keys("Ctrl+Shift+P");
        user.type("rule");
        QCOMPARE(user.rows("commands"), QStringList()); // There is no finding to rule on.
        VERIFY_CONTAINS(user.sees("commandsAdvice"), "Nothing matches");
        user.keys("Return Escape");

        user.drop(fixturePath("page.txt"));
        user.keys("Ctrl+P");
        user.type("LEGAL verdict:");
        QCOMPARE(user.rows("commands"), (QStringList{"Verdict: Legal", "Verdict: Illegal"}));
        QCOMPARE(user.rows("commands", 2), (QStringList{"Ctrl+1", "Ctrl+2"}));
        user.keys("Down Return");
        user.type("a race");
        user.keys("Ctrl+/");
        QStringList sheet;
        for (const QLabel* label : QApplication::activeModalWidget()->findChildren<QLabel*>()) {
            sheet << label->text();
        }
        VERIFY_CONTAINS(sheet.join('|'), "Ctrl+R|Rerun Cells");
        user.keys("Escape");
        user.restart();
        QCOMPARE(Store(sandbox.workspace()).list("verdict:illegal race"), "demo/row-sum");

        QStringList keys;
        for (const QAction* action : user.window().findChildren<QAction*>()) {
            keys << (action->shortcutContext() == Qt::WindowShortcut ? action->shortcut().toString() : QString());
        }
        keys.removeAll(QString());
        QCOMPARE(keys.removeDuplicates(), 0);
    }

    void recentWorkspacesAreRemembered()
    {
        const Sandbox sandbox;
        writeMachines({});
        Store(sandbox.path("a & b.faultline")).import(fixturePath("page.txt"));
        User user(sandbox.workspace());
        user.drop(sandbox.path("a & b.faultline"));
        user.click("accept");
        QCOMPARE(user.sees("workspacePath"), "a & b.faultline");
        user.restart();
        QCOMPARE(user.sees("recent1"), "a && b.faultline");
        user.click("recent1");
        QCOMPARE(user.window().state().list.all().size(), 1);

        QFile::remove(sandbox.workspace());
        user.keys("Alt+F");
        user.choose({"Recent", "wörk"});
        VERIFY_CONTAINS(user.sees("errors"), "no such workspace");
        QCOMPARE(user.sees("workspacePath"), "a & b.faultline");
    }

    void aWorkspaceThatCannotBeOpenedLeavesAWayOn()
    {
        const Sandbox sandbox;
        User user(sandbox.write("notes.txt", "no workspace"));
        VERIFY_CONTAINS(user.sees("errors"), "not a Faultline workspace");
        user.click("welcomeDemo");
        QVERIFY(user.window().state().current.finding());
    }

    void outputThatIsNotUtf8IsKeptAndShown()
    {
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        const QString path = sandbox.write("p.c", "#error caf\u00e9\n");
        must(store.workspace.create(
            must(readNewFinding({.id = "p", .paths = {path}, .check = {"ok", {"compile:caf"}}}, {}))));
        // This imitates a compiler in a Latin-1 locale.
        QJsonObject toolchain = gfortranToolchain(12);
        toolchain["cc"] =
            "bash '" + sandbox.write("cc", "set -o pipefail; gcc-12 \"$@\" 2>&1 | iconv -c -f utf-8 -t latin1\n") + "'";
        writeMachines({QJsonObject{{"name", "here"},
                                   {"workdir", sandbox.path("jobs")},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", QJsonArray{toolchain}}}});
        User user(sandbox.workspace());
        user.keys("Ctrl+R");
        user.click("accept");
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("messages").contains("#error caf\uFFFD"), 20000);
        QVERIFY(store.finding("p").runs.value(0).observation.output.contains("#error caf\xE9"));
    }

    void importedTextIsNeverRich()
    {
        const QByteArray mark = "<img src=mark>";
        const Sandbox sandbox;
        QByteArray demo = readBytes(SOURCE_DIR "/resources/demo/demo.json");
        for (const char* word :
             {"CPU", "localhost", "model-labelled", "gcc rejects", "update-stride", "OpenMP", "12.4.0", "without"}) {
            demo.replace(word, mark + word);
        }
        QJsonObject toolchain = gfortranToolchain(12);
        toolchain["family"] = mark + QString("X");
        toolchain["cc"] = "gcc-12";
        writeMachines({QJsonObject{{"name", QString(mark)},
                                   {"targets", QJsonArray{QJsonObject{{"name", QString(mark)}, {"device", false}}}},
                                   {"toolchains", QJsonArray{toolchain}}}});
        User user(sandbox.path(mark + ".faultline"));
        user.drop(writeFile(sandbox.path(mark + ".json"), demo));
        user.window().state().current.reveal(mark + "update-stride");
        user.settle();

        int shownAsText = 0;
        const auto look = [&] {
            for (const QWidget* widget : QApplication::allWidgets()) {
                QStringList rich{widget->toolTip()};
                if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                    shownAsText += label->text().contains(mark) ? 1 : 0;
                    rich << (label->textFormat() == Qt::PlainText ? QString() : label->text());
                } else if (const auto* text = qobject_cast<const QTextEdit*>(widget)) {
                    rich << text->toHtml();
                } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model()) {
                    for (int row = 0; row < view->model()->rowCount(); ++row) {
                        for (int column = 0; view->model()->hasIndex(row, column); ++column) {
                            rich << view->model()->index(row, column).data(Qt::ToolTipRole).toString()
                                 << view->model()->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString();
                        }
                    }
                }
                QVERIFY2(!rich.join(' ').contains("<img"), qPrintable(widget->objectName() + rich.join(' ')));
            }
        };
        for (const char* tab : {"Runs", "Overview", "Details", "History", "Diff"}) {
            user.clickTab(tab);
            look();
        }
        for (const char* key :
             {"Ctrl+R", "Ctrl+G", "F9", "Ctrl+E", "Ctrl+Shift+G", "Ctrl+P", "Ctrl+/", "F7", "Ctrl+,", "Shift+F6"}) {
            user.keys(key);
            look();
            user.keys("Escape");
        }
        QVERIFY(shownAsText > 0);
    }
};

QTEST_MAIN(NewcomerTest)
#include "tst_newcomer.moc"
