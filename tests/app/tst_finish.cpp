#include "tests/app/user.h"
#include "views/code/codeview.h"
#include "views/common/theme.h"
#include "views/entry/restoredialog.h"
#include "views/triage/evidencepages.h"
#include "views/triage/matrixheader.h"

#include <QTextBlock>

using namespace faultline;
using namespace faultline::test;

namespace {

constexpr QSize smallWindow(1280, 720);

/// Returns the fixture page with another table. Each row has one word for all of the seven targets.
QString pageWith(const QList<std::pair<QString, QString>>& rows)
{
    QString table =
        "| Compiler | MI300A gfx942 unified | MI300A gfx942 copy | MI250X gfx90a | MI300X gfx942 | MI350X gfx950 "
        "| A100 sm_80 separate | A100 sm_80 managed |\n";
    for (const auto& [compiler, word] : rows) {
        table += "| " + compiler + ' ' + ("| " + word + ' ').repeated(7) + "|\n";
    }
    return pageText().left(pageText().indexOf("| Compiler")) + table + "Program (1 lines)\nend\n";
}

/// Opens a small window on a finding with fourteen rows, of which only the last fails.
struct SmallDesktop {
    Sandbox sandbox;
    QString machines = sandbox.write("config/faultline/machines.json", "{\"machines\": []}");
    User user{sandbox.workspace()};

    SmallDesktop()
    {
        QList<std::pair<QString, QString>> rows;
        for (int release = 10; release < 23; ++release) {
            rows.emplace_back(QString("NVHPC 25.%1").arg(release), "correct");
        }
        rows.emplace_back("NVHPC 26.1", "behaves incorrectly");
        user.window().resize(smallWindow);
        user.drop(sandbox.write("page.txt", pageWith(rows)));
    }
};

QString overviewOf(const QList<std::pair<QString, QString>>& rows, const QString& witness)
{
    const Sandbox sandbox;
    User user(sandbox.workspace());
    user.drop(sandbox.write("page.txt", pageWith(rows) + "Other compilers run it correctly\n" + witness + '\n'));
    const FindingPtr finding = user.window().state().current.finding();
    if (!finding) {
        abandon("the page was not imported");
    }
    TextPane pane("overview", "Overview");
    pane.show();
    pane.setPage(evidence::overview(*finding));
    return pane.toPlainText();
}

QColor backgroundOfLine(const CodeView& view, int line)
{
    return view.document()->findBlockByNumber(line).layout()->formats().value(0).format.background().color();
}

} // namespace

/// Checks what makes the window easy to read: its colours, and that things fit a small screen.
class FinishTest : public QObject
{
    Q_OBJECT

private slots:
    void theSelectedCellStaysInViewWhenTheOutputOpens()
    {
        SmallDesktop desktop;
        User& user = desktop.user;
        user.keys("Ctrl+J");
        const auto* matrix = user.find<QTableView>("matrix");
        QCOMPARE(matrix->currentIndex().row(), 13);
        QTRY_VERIFY(matrix->viewport()->rect().contains(matrix->visualRect(matrix->currentIndex())));
        QCOMPARE_LT(user.find("jobOutput")->height(), smallWindow.height() / 10);
    }

    void noColumnIsNarrowerThanItsTitles()
    {
        SmallDesktop desktop;
        auto* matrix = desktop.user.find<QTableView>("matrix");
        matrix->setFixedWidth(300);
        const auto* header = static_cast<const MatrixHeader*>(matrix->horizontalHeader());
        QCOMPARE(header->count(), 7);
        for (int column = 0; column < header->count(); ++column) {
            QCOMPARE_GE(header->sectionSize(column), header->widthOfTitles(column));
        }
    }

    void aLowWindowFoldsTheLegendUntilItIsClicked()
    {
        SmallDesktop desktop;
        const QWidget* legend = desktop.user.find("legend");
        const int oneLine = legend->heightForWidth(5000);
        QCOMPARE(legend->heightForWidth(300), oneLine);
        desktop.user.click("legend");
        QCOMPARE_GT(legend->heightForWidth(300), oneLine);
    }

    void theOverviewTellsWitnessesFromFamiliesThatDoNotApply()
    {
        const QString text = overviewOf(
            {{"CCE 20.0.0", "behaves incorrectly"}, {"GCC 15.1.0", "correct"}, {"NVHPC 25.1", "n/a"}}, "GCC 15.1.0");
        VERIFY_CONTAINS(text, "CCE: Open");
        VERIFY_CONTAINS(text, "GCC: Correct wherever it has a result");
        VERIFY_CONTAINS(text, "NVHPC: Does not apply to these targets");
    }

    void verdictsHaveColoursOfTheirOwn()
    {
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            Theme::instance().setAppearance(appearance);
            QSet<QRgb> colors;
            for (const EnumName<Tone>& tone : enumNames(Tone{})) {
                colors << Theme::colorOf(tone.value).rgb();
            }
            for (const EnumName<Legality>& verdict : enumNames(Legality{})) {
                colors << Theme::colorOf(verdict.value).rgb();
            }
            QCOMPARE(colors.size(), 8);
        }
    }

    void aUnifiedDiffHasTheColoursOfADiffSideBySide()
    {
        CodeView view("diff");
        view.setText("--- a/p.c\n+++ b/p.c\n@@ -1,3 +1,3 @@\n-old\n+new\n same\n+added\n same\n-removed\n", "Diff");
        view.grab();
        QCOMPARE(backgroundOfLine(view, 3), Theme::colors().oldTint);
        QCOMPARE(backgroundOfLine(view, 4), Theme::colors().newTint);
        QCOMPARE(backgroundOfLine(view, 6), Theme::colors().newTint);
        QCOMPARE(backgroundOfLine(view, 8), Theme::colors().oldTint);
    }

    void aDialogSaysWhatItIsForAndFitsASmallScreen_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("title");
        QTest::newRow("rerun") << "Ctrl+R" << "Rerun demo/row-sum";
        QTest::newRow("confirm") << "Ctrl+G" << "Confirm demo/row-sum";
        QTest::newRow("new") << "Ctrl+N" << "New Finding";
        QTest::newRow("capture") << "Ctrl+Shift+B" << "Capture a Failing Command";
        QTest::newRow("paste") << "Ctrl+Shift+V" << "Paste a Report";
    }

    void aDialogSaysWhatItIsForAndFitsASmallScreen()
    {
        QFETCH(const QString, keys);
        SmallDesktop desktop;
        desktop.user.keys(keys);
        QTEST(desktop.user.sees("dialogTitle"), "title");
        QVERIFY(!desktop.user.sees("dialogPurpose").isEmpty());
        const QSize least = QApplication::activeModalWidget()->minimumSizeHint();
        QCOMPARE_LT(least.width(), smallWindow.width());
        QCOMPARE_LT(least.height(), smallWindow.height() - 40);
    }

    void nothingToRestoreLeavesTheButtonOff()
    {
        SmallDesktop desktop;
        chooseFindingToRestore(desktop.user.window().state().editor, &desktop.user.window());
        desktop.user.settle();
        QVERIFY(!desktop.user.find("accept")->isEnabled());
    }
};

QTEST_MAIN(FinishTest)
#include "tst_finish.moc"
