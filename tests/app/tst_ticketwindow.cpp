#include "tests/app/user.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QLabel>
#include <QUrlQuery>

using namespace faultline;
using namespace faultline::test;

namespace {

QString pageOf(const QString& family)
{
    return pageText().replace("Reproduce\nAlpha 10.1,", "Reproduce\nAlpha 10.10,").replace("Alpha", family);
}

QString textsIn(User& user, const QString& name)
{
    QStringList texts;
    for (const QLabel* label : user.find(name)->findChildren<QLabel*>()) {
        texts << label->text();
    }
    return texts.join('\n');
}

QList<Filing> filingsIn(const Sandbox& sandbox)
{
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Fail));
    return must(workspace.finding(must(workspace.list()).first().id))->values.filings;
}

} // namespace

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
        user.drop(sandbox.write("page.txt", pageOf("GCC")));
        user.keys("F9");
        user.click("mend Verdict");
        user.click("legal");
        user.click("writeTicket");
        VERIFY_CONTAINS(textsIn(user, "missing"), "The verdict gives no reason.");
        user.click("edit symptom");
        user.type(" In my words.");
        user.click("openForm");
        user.clickTab("Raw text");
        VERIFY_CONTAINS(user.sees("ticket"), "In my words.");
        const QString sent = user.sees("ticket");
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
        VERIFY_CONTAINS(user.sees("section symptom"), "In my words.");
        user.click("edit symptom");
        user.type(" Later words.");
        user.click("copyTicket");
        QCOMPARE(filingsIn(sandbox).value(0).sent.trimmed(), sent.trimmed());
        VERIFY_CONTAINS(filingsIn(sandbox).value(1).sent, "Later words.");
    }

    void anEditIsRenderedAndMarkedWhenItsFactsChange()
    {
        const Sandbox sandbox;
        writeMachines({});
        User user(sandbox.workspace());
        user.drop(sandbox.write("page.txt", pageOf("AFAR")));
        user.keys("F9");
        QCOMPARE(user.find<QComboBox>("vendor")->currentText(), "AMD (ROCm/llvm-project)");
        QVERIFY(!user.sees("section expected").contains("###"));
        user.click("edit symptom");
        user.keys("Ctrl+A");
        user.type("It is **bad** <b>x</b> ![p](file:///none.png)");
        user.keys("Escape");
        QVERIFY(user.sees("section symptom").startsWith("It is bad <b>x</b>"));
        QCOMPARE(user.sees("state symptom"), "Edited by you.");
        QCOMPARE(user.sees("outdated symptom"), "");

        user.find<QComboBox>("ticketCell")->setFocus();
        user.keys("Up");
        QVERIFY(user.sees("section symptom").startsWith("It is bad"));
        VERIFY_CONTAINS(textsIn(user, "forbidding"), "The facts under “First paragraph” have changed");
        VERIFY_CONTAINS(user.sees("change symptom"), "\n+");
        user.click("mend Review");
        user.keys("Space");
        QCOMPARE(user.sees("outdated symptom"), "");
        user.click("restore symptom");
        VERIFY_CONTAINS(user.sees("section symptom"), "AFAR");
        QCOMPARE(user.sees("state symptom"), "");
    }

    void aFormThatCannotBePrefilledGetsACopyButtonForEachField()
    {
        const Sandbox sandbox;
        writeMachines({});
        QDesktopServices::setUrlHandler("https", this, "open");
        const auto forget = qScopeGuard([] { QDesktopServices::unsetUrlHandler("https"); });
        User user(sandbox.workspace());
        user.drop(sandbox.write("page.txt", pageOf("AFAR")));
        user.keys("F9 Alt+K Down");
        user.click("openForm");
        QCOMPARE(m_opened.path(), "/ROCm/TheRock/issues/new");
        QCOMPARE(user.sees("field CPU"), "Not recorded.");
        user.click("copy ROCm Component");
        QCOMPARE(QApplication::clipboard()->text(), "AFAR 10.10");
        QCOMPARE(filingsIn(sandbox).value(0).state, Filing::State::Draft);
        VERIFY_CONTAINS(filingsIn(sandbox).value(0).sent, "### ROCm Component\nAFAR 10.10");
    }
};

QTEST_MAIN(TicketWindowTest)
#include "tst_ticketwindow.moc"
