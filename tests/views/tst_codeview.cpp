#include "tests/support/files.h"
#include "views/code/codeview.h"
#include "views/code/highlighter.h"
#include "views/common/textpane.h"
#include "views/common/theme.h"

#include <QScrollBar>
#include <QTextBlock>

using namespace faultline;

namespace {

QColor colorAt(const CodeView& view, const QString& word)
{
    const QTextCursor found = view.document()->find(word);
    const int column = found.selectionStart() - found.block().position();
    QColor color;
    for (const QTextLayout::FormatRange& range : found.block().layout()->formats()) {
        if (column >= range.start && column < range.start + range.length) {
            color = range.format.foreground().color(); // A later range lies over an earlier one.
        }
    }
    return color;
}

} // namespace

class CodeViewTest : public QObject
{
    Q_OBJECT

private slots:
    void wrappedLinesFitBesideTheGutter()
    {
        QWidget window;
        auto* view = new CodeView("text", &window);
        view->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        view->setGeometry(0, 0, 400, 400);
        window.show();
        view->setText(QString("a ").repeated(200), {});
        QCoreApplication::processEvents();
        QVERIFY(view->document()->firstBlock().layout()->lineAt(0).width() <= view->viewport()->width());
    }

    void directivesStandOut_data()
    {
        QTest::addColumn<Syntax>("syntax");
        QTest::addColumn<QString>("text");
        QTest::newRow("free") << Syntax::FreeFortran << "!$omp target &\n!$omp& teams nowait\ninteger i ! remark";
        QTest::newRow("fixed") << Syntax::FixedFortran
                               << "c$omp target\nc$omp+ teams nowait\n      integer i\nc remark";
        QTest::newRow("C") << Syntax::C << "#pragma omp target \\\n teams nowait\nint i; /* remark */";
        QTest::newRow("C++") << Syntax::Cxx << "#pragma omp target \\\n teams nowait\nint i; /* remark */";
    }

    void directivesStandOut()
    {
        QFETCH(Syntax, syntax);
        QFETCH(QString, text);
        CodeView view("code");
        view.setSource(text, syntax);
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            Theme::instance().setAppearance(appearance);
            view.grab();
            QCOMPARE(Theme::colors().base.lightness() < 128, appearance == Appearance::Dark);
            QCOMPARE(colorAt(view, "teams"), Theme::colors().directiveName);
            QCOMPARE(colorAt(view, "nowait"), Theme::colors().directiveClause);
            QCOMPARE(colorAt(view, "remark"), Theme::colors().muted);
            QVERIFY(colorAt(view, "int").isValid() && colorAt(view, "int") != Theme::colors().muted);
        }
        QVERIFY(view.document()->findChild<Highlighter*>()->isDirective(view.document()->findBlockByNumber(1)));
        QVERIFY(!view.document()->findChild<Highlighter*>()->isDirective(view.document()->findBlockByNumber(2)));
    }

    void anEditColoursTheLinesBelowItAnew()
    {
        CodeView view("code");
        view.setSource("int i;\nint remark;\n", Syntax::C);
        view.grab();
        QVERIFY(colorAt(view, "remark") != Theme::colors().muted);
        QTextCursor(view.document()).insertText("/* ");
        view.grab();
        QCOMPARE(colorAt(view, "remark"), Theme::colors().muted);
    }

    void aLongHeaderFoldsUntilSomethingInItIsFound()
    {
        CodeView view("code");
        view.setSource(QString("! prose\n").repeated(11) + "! needle\nend\n", Syntax::FreeFortran);
        QCOMPARE(view.foldableLines(), 11);
        QVERIFY(!view.document()->findBlockByNumber(11).isVisible() && view.document()->lastBlock().isVisible());
        QVERIFY(view.find("needle"));
        QVERIFY(!view.isFolded() && view.textCursor().block().isVisible());

        view.setSource("! short\n! header\nend\n", Syntax::FreeFortran);
        QCOMPARE(view.foldableLines(), 0);
    }

    void aFoldedBlockCommentShowsItsFirstWordsAndItsEnd_data()
    {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("shown");
        const QString prose = QString(" * prose\n").repeated(9);
        QTest::newRow("bare") << "/*\n * First.\n" + prose + " */\n" << "/*| * First.| */|int i;";
        QTest::newRow("worded") << "/* First.\n" + prose + " * Last. */\n\n" << "/* First.| * Last. */||int i;";
        QTest::newRow("short") << "/*\n * First.\n */\n" + QString("// prose\n").repeated(9)
                               << "/*| * First.| */|int i;";
    }

    void aFoldedBlockCommentShowsItsFirstWordsAndItsEnd()
    {
        QFETCH(QString, header);
        CodeView view("code");
        view.setSource(header + "int i;\n", Syntax::C);
        QStringList lines;
        for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
            if (block.isVisible()) {
                lines << block.text();
            }
        }
        QTEST(lines.join('|'), "shown");
        QCOMPARE(view.foldableLines(), view.blockCount() - lines.size());
    }

    void aProgramScrollsToItsLastLineAndNoFurther()
    {
        CodeView view("code");
        view.resize(400, 300);
        view.show();
        view.setSource(QString("x = 1\n").repeated(200), Syntax::FreeFortran);
        const QScrollBar* bar = view.verticalScrollBar();
        QCOMPARE(bar->value(), 0);
        QCOMPARE_GT(bar->pageStep(), 5);
        QCOMPARE(bar->maximum() + bar->pageStep(), 200);

        view.setSource("x = 1\nend\n", Syntax::FreeFortran);
        QCOMPARE(bar->maximum(), 0);
    }

    void aTextPaneOffersItsScrollBarOnlyForALongPage()
    {
        TextPane pane("pane", "Pane");
        pane.resize(400, 300);
        pane.show();
        const int width = pane.viewport()->width();
        for (const int lines : {200, 2, 200}) {
            TextPane::Page page;
            page.code(QString("output\n").repeated(lines));
            pane.setPage(page);
            QTRY_COMPARE(pane.verticalScrollBar()->isEnabled(), lines == 200);
            QCOMPARE(pane.viewport()->width(), width);
        }
    }
};

QTEST_MAIN(CodeViewTest)
#include "tst_codeview.moc"
