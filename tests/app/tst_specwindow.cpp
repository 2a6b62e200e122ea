#include "tests/app/user.h"
#include "tests/support/specpdf.h"

#include <QTreeWidget>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Makes a workspace with one finding, which has these citations.
QString workspaceAt(const QString& path, const QList<Citation>& citations = {})
{
    writeMachines({});
    const NewFinding request{.id = "masked", .paths = {fixturePath("masked.f90")}, .check = {"ok", {"wrong"}}};
    ImportedFinding finding = must(readNewFinding(request, {}));
    finding.values.citations = citations;
    must(must(Workspace::open(path, Workspace::Missing::Create)).create(finding));
    return path;
}

} // namespace

class SpecWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void lookUpSearchCiteAndCorrect()
    {
        const Sandbox sandbox;
        User user(workspaceAt(sandbox.workspace()));
        user.keys("F1");
        VERIFY_CONTAINS(user.sees("specNotice"), "No PDF of OpenMP");
        user.click("registerSpec");
        user.chooseFile(writeSpecification(sandbox.path("s.pdf"), "OpenMP", "5.2"));
        QCOMPARE(user.sees("specNotice"), "");

        user.keys("Alt+4 Down Down Down Down End Left Left F1");
        QCOMPARE(user.sees("specSelection"), "OpenMP 5.2 §1.2 p.2 l.2");
        user.keys("Escape Down F1");
        QCOMPARE(user.sees("specSelection"), "OpenMP 5.2 §1.1 p.1 l.2");
        user.keys("Down Down Down Down Shift+Down Return");
        user.click("specSearch");
        user.type("never empty");
        user.keys("Return");
        QCOMPARE(user.sees("specMatches"), "2 of 2");
        user.click("citeLines");
        user.keys("Ctrl+L");
        user.paste("OpenMP 5.2 §1.1 p.3 l.9 \"lets one thread\"");
        user.keys("Return");
        QCOMPARE(user.window().state().current.finding()->values.citations[0].quote,
                 "A thread that arrives early waits for no implementation-defined signal from the others.");

        user.clickRow("citations", 2);
        VERIFY_CONTAINS(user.sees("specNotice"), "wrong page; it is at OpenMP 5.2 §1.1 p.1 l.3");
        QCOMPARE(user.sees("specPageNumber"), "1");
        const QImage page = user.window().findChild<QWidget*>("specPage")->grab().toImage();
        int inkRows = 0;
        int markedRows = 0;
        for (int y = 0; y < page.height(); ++y) {
            markedRows += page.pixelColor(0, y) == Qt::white ? 0 : 1;
            inkRows += std::ranges::any_of(std::views::iota(0, page.width()),
                                           [&](int x) { return page.pixelColor(x, y).lightness() < 160; })
                           ? 1
                           : 0;
        }
        QCOMPARE_GT(markedRows, 5);
        QCOMPARE_GT(inkRows, markedRows);
        user.click("correctCitation");
        QCOMPARE(user.rows("citations"),
                 (QStringList{"OpenMP 5.2 §1.1 p.1-2 l.6-1", "OpenMP 5.2 §1.2.1 p.3 l.3", "OpenMP 5.2 §1.1 p.1 l.3"}));
        QVERIFY(std::ranges::none_of(user.window().state().current.finding()->citationChecks, &CitationCheck::fails));
        user.click("closeSpec");
        QCOMPARE(user.sees("status"), "Not yet run");
    }

    void theOutlineLeadsToASectionAndAZoomedPageCanBeCited()
    {
        const Sandbox sandbox;
        User user(workspaceAt(sandbox.workspace()));
        user.drop(writeSpecification(sandbox.path("s.pdf"), "OpenMP", "5.2"));
        user.keys("F1");
        user.click("specContents");
        QCOMPARE(user.rows("specOutline"), QStringList{"1  Directives"});
        user.clickRow("specOutline", 0);
        user.keys("Right Down Down");
        QCOMPARE(user.sees("specSelection"), "OpenMP 5.2 §1.2 p.2 l.2");
        user.click("specContents");

        QWidget* page = user.find("specPage");
        const int fitted = page->width();
        QCOMPARE(fitted, page->parentWidget()->width());
        user.click("specZoomIn");
        const int zoomed = page->width();
        QCOMPARE_GT(zoomed, fitted);
        QWindow* window = user.window().windowHandle();
        QTest::wheelEvent(window, page->parentWidget()->mapTo(&user.window(), QPoint(9, 9)), {0, 120}, {},
                          Qt::ControlModifier);
        user.settle();
        QCOMPARE_GT(page->width(), zoomed);

        // The made-up PDF is 595 points wide, and has a line every 24 points.
        const auto lineAt = [&](int line) {
            return page->mapTo(&user.window(), QPoint(page->visibleRegion().boundingRect().center().x(),
                                                      (62 + (24 * line)) * page->width() / 595));
        };
        user.click("specZoomOut");
        user.click("previousPage");
        QTest::mousePress(window, Qt::LeftButton, {}, lineAt(3));
        QTest::mouseMove(window, lineAt(4));
        QTest::mouseRelease(window, Qt::LeftButton, {}, lineAt(4));
        user.click("citeLines");
        QCOMPARE(user.window().state().current.finding()->values.citations.value(0).label(),
                 "OpenMP 5.2 §1.1 p.1 l.3-4");
        user.click("specFit");
        QCOMPARE(page->width(), fitted);
    }

    void anotherWorkspaceKnowsThePdfButNotTheSearch()
    {
        const Sandbox sandbox;
        User user(workspaceAt(sandbox.workspace()));
        user.drop(writeSpecification(sandbox.path("s.pdf"), "OpenMP", "5.2"));
        user.keys("F1");
        user.click("specSearch");
        user.type("never empty");
        QCOMPARE(user.sees("specMatches"), "1 of 2");

        user.keys("Ctrl+O");
        user.chooseFile(workspaceAt(sandbox.path("second.faultline")));
        user.keys("Alt+4 Down Down Down Down End Left Left F1");
        QCOMPARE(user.sees("specSearch") + user.sees("specMatches") + user.sees("specNotice"), "");
        QCOMPARE(user.sees("specSelection"), "OpenMP 5.2 §1.2 p.2 l.2");

        user.keys("Ctrl+O");
        user.chooseFile(
            workspaceAt(sandbox.path("third.faultline"), must(parseCitations("5.2 1.1 \"lets one thread\""))));
        QCOMPARE(user.window().state().current.finding()->citationChecks.value(0).status, CitationCheck::Status::Ok);
    }
};

QTEST_MAIN(SpecWindowTest)
#include "tst_specwindow.moc"
