#include "tests/app/user.h"
#include "views/help/manualbrowser.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTextBlock>
#include <QTreeWidget>

using namespace faultline;
using namespace faultline::test;

namespace {

void clickIn(QWidget* widget, QPoint at)
{
    QTest::mouseMove(widget->window()->windowHandle(), widget->mapTo(widget->window(), at));
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {}, widget->mapTo(widget->window(), at));
}

/// Returns a cursor inside each link and picture of the page on display, with the address that it names.
QList<std::pair<QTextCursor, QUrl>> referencesIn(const QTextBrowser& browser)
{
    QList<std::pair<QTextCursor, QUrl>> references;
    for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            const QString address = range.format.anchorHref() + range.format.toImageFormat().name();
            if (!address.isEmpty()) {
                QTextCursor cursor(block);
                cursor.setPosition(block.position() + range.start + 1);
                references.emplace_back(cursor, browser.source().resolved(QUrl(address)));
            }
        }
    }
    return references;
}

} // namespace

class HelpWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void theManualIsReadFollowedAndSearched()
    {
        const Sandbox sandbox;
        writeMachines({});
        User user(sandbox.workspace());
        QTest::keyClick(user.window().windowHandle(), Qt::Key_F1, Qt::ShiftModifier);
        QWidget* manual = user.find("manual");
        QVERIFY(QTest::qWaitForWindowActive(manual));
        auto* page = user.find<QTextBrowser>("manualPage");
        auto* contents = user.find<QTreeWidget>("manualContents");
        QCOMPARE(page->source().fileName(), "tutorial.md");
        QTreeWidgetItem* duplicates = contents->findItems("Duplicates", Qt::MatchExactly).value(0);
        clickIn(contents->viewport(), contents->visualItemRect(duplicates).center());
        QCOMPARE(page->document()->firstBlock().text(), "Duplicates");

        const auto references = referencesIn(*page);
        const auto link =
            std::ranges::find(references, "telling-line", [](const auto& each) { return each.second.fragment(); });
        QVERIFY(link != references.end());
        page->setTextCursor(link->first);
        const int scrolled = page->verticalScrollBar()->value();
        clickIn(page->viewport(), page->cursorRect().center());
        QCOMPARE(page->source().fileName(), "glossary.md");
        const QRect heading = page->cursorRect(page->document()->find(QRegularExpression("^Telling line$")));
        QVERIFY(page->verticalScrollBar()->value() > 0 && page->viewport()->rect().contains(heading.center()));
        clickIn(user.find("manualBack"), {5, 5});
        QCOMPARE(contents->currentItem(), duplicates);
        QCOMPARE_LT(std::abs(page->verticalScrollBar()->value() - scrolled), 2 * page->fontMetrics().height());

        QTest::keyClick(manual->windowHandle(), Qt::Key_F, Qt::ControlModifier);
        for (const char key : QByteArray("pair\r")) {
            QTest::keyClick(manual->windowHandle(), key);
        }
        VERIFY_CONTAINS(user.sees("manualMatches"), "2 of ");
        QTest::keyClick(manual->windowHandle(), Qt::Key_Escape);
        QVERIFY(!manual->isVisible());
    }

    void everyLinkOfTheManualLeadsSomewhere()
    {
        const QStringList pages = QDir(":/manual").entryList({"*.md"});
        QCOMPARE(pages, QDir(SOURCE_DIR "/docs").entryList({"*.md"}));
        QHash<QString, QStringList> anchors;
        for (const QString& page : pages) {
            for (const ManualBrowser::Heading& heading : ManualBrowser::headingsOf(page)) {
                anchors[page] << heading.anchor;
            }
        }
        ManualBrowser browser;
        QStringList broken;
        for (const QString& page : pages) {
            browser.setSource(ManualBrowser::addressOf(page));
            for (const auto& [cursor, address] : referencesIn(browser)) {
                const bool hasAnchor =
                    !address.hasFragment() || anchors[address.fileName()].contains(address.fragment());
                if (address.scheme() == "qrc" && !(QFile::exists(':' + address.path()) && hasAnchor)) {
                    broken << page + ": " + address.toString();
                }
            }
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void zoomReachesAllTextAndIsRemembered()
    {
        const Sandbox sandbox;
        writeMachines({});
        const NewFinding request{.id = "masked", .paths = {fixturePath("masked.f90")}, .check = {"ok", {"wrong"}}};
        must(must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create))
                 .create(must(readNewFinding(request, {}))));
        User user(sandbox.workspace());
        const auto sizes = [&] {
            QList<qreal> points;
            for (const char* name : {"program", "title", "findings", "matrix", "pages"}) {
                points << user.find(name)->font().pointSizeF();
            }
            return points;
        };
        const auto rowHeight = [&] { return user.find<QTableView>("findings")->rowHeight(0); };
        const QList<qreal> actual = sizes();
        const int actualRow = rowHeight();
        const auto verifyZoom = [&](qreal factor) {
            for (const auto& [now, before] : std::views::zip(sizes(), actual)) {
                QCOMPARE_LT(std::abs(now - (before * factor)), 0.01);
            }
        };
        user.keys("Ctrl++ Ctrl+=");
        verifyZoom(1.25);
        QCOMPARE_GT(rowHeight(), actualRow);
        user.restart();
        verifyZoom(1.25);
        user.keys("Ctrl+- Ctrl+- Ctrl+- Ctrl+- Ctrl+- Ctrl+-");
        verifyZoom(0.7);
        user.keys("Ctrl+0");
        verifyZoom(1);
        QCOMPARE(rowHeight(), actualRow);
    }
};

QTEST_MAIN(HelpWindowTest)
#include "tst_helpwindow.moc"
