#include "tests/app/user.h"

#include <QDesktopServices>
#include <QUrlQuery>

using namespace faultline;
using namespace faultline::test;

class TicketWindowTest : public QObject
{
    Q_OBJECT

    QUrl m_opened;

public slots:
    void open(const QUrl& url) { m_opened = url; }

private slots:
    void composeOpenRecordAndFollowUp()
    {
        const Sandbox sandbox;
        writeMachines({});
        QDesktopServices::setUrlHandler("https", this, "open");
        const auto forget = qScopeGuard([] { QDesktopServices::unsetUrlHandler("https"); });
        User user(sandbox.workspace());
        user.drop(sandbox.write(
            "page.txt",
            pageText().replace("Reproduce\nAlpha 10.1,", "Reproduce\nAlpha 10.10,").replace("Alpha", "GCC")));
        user.keys("F9");
        user.click("mend Rule");
        user.click("legal");
        user.clickTab("Tickets");
        user.click("writeTicket");
        QVERIFY(!QApplication::activeModalWidget()->findChild<QWidget*>("mend Rule"));
        user.click("description-gcc");
        user.type("In my words.");
        user.click("openForm");
        VERIFY_CONTAINS(user.sees("ticket"), "In my words.");
        QCOMPARE(m_opened.host(), "gcc.gnu.org");
        VERIFY_CONTAINS(QUrlQuery(m_opened).queryItemValue("comment", QUrl::FullyDecoded), "In my words.");
        user.click("saveBundle");
        user.chooseFile(sandbox.path("b.tar.gz"));
        VERIFY_CONTAINS(outputOf("tar", {"tf", sandbox.path("b.tar.gz")}), "reproducer/run.sh");
        user.click("recordTicket");
        user.type("PR7");
        user.keys("Return Escape");
        user.restart();

        QCOMPARE(user.rows("filings", 2), QStringList{"filed"});
        user.click("editTicket");
        user.keys("Tab Tab Down Down Down");
        user.click("accept");
        QCOMPARE(user.rows("filings", 3), QStringList{"said fixed, still fails"});
        user.click("copyFollowUp");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "still fails");
        user.keys("F9");
        QCOMPARE(user.sees("description-gcc"), "In my words.");
    }
};

QTEST_MAIN(TicketWindowTest)
#include "tst_ticketwindow.moc"
