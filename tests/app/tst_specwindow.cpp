#include "tests/app/user.h"
#include "tests/support/specpdf.h"

using namespace faultline;
using namespace faultline::test;

class SpecWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void lookUpSearchCiteAndCorrect()
    {
        const Sandbox sandbox;
        writeMachines({});
        const NewFinding request{.id = "masked", .paths = {fixturePath("masked.f90")}, .check = {"ok", {"wrong"}}};
        must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create))
                 .create(must(readNewFinding(request, {}))));
        User user(sandbox.workspace());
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
};

QTEST_MAIN(SpecWindowTest)
#include "tst_specwindow.moc"
