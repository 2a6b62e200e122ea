// This is the baseline for the start-up time. It opens a window of Faultline's size with one highlighted file.

#include "tests/bench/frames.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPlainTextEdit>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QFile file(QApplication::arguments().value(1));
    if (!file.open(QIODevice::ReadOnly)) {
        return 2;
    }
    const KSyntaxHighlighting::Repository repository;
    QPlainTextEdit editor;
    KSyntaxHighlighting::SyntaxHighlighter highlighter(editor.document());
    highlighter.setTheme(repository.defaultTheme());
    highlighter.setDefinition(repository.definitionForFileName(file.fileName()));
    highlighter.rehighlight();
    editor.setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    editor.setPlainText(QString::fromUtf8(file.readAll()));
    editor.resize(1440, 900);
    const Frames frames(editor.viewport(), sayDrawnAndExit);
    editor.show();
    return QApplication::exec();
}
