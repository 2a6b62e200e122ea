#include "tests/support/files.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace faultline::test;

/// Holds the source tree to the table of layers in docs/architecture.md.
class LayersTest : public QObject
{
    Q_OBJECT

private slots:
    void includesPointDown_data()
    {
        QTest::addColumn<QString>("forbidden");
        const QString above = "^app/|^views/|^tests/";
        const QString parsers = "nlohmann|simdjson|yaml-cpp|zlib|^archive";
        const QString belowWorkspace = above + "|^models/(workspace|items)/";
        QTest::newRow("models/domain") << belowWorkspace + "|^models/(store|formats|remote|tickets)/|sqlite|" + parsers;
        QTest::newRow("models/store") << belowWorkspace + "|^models/(formats|remote|tickets)/|" + parsers;
        QTest::newRow("models/formats") << belowWorkspace + "|^models/(store|remote|tickets)/|sqlite";
        QTest::newRow("models/remote") << belowWorkspace + "|^models/(store|formats|tickets)/|sqlite|" + parsers;
        QTest::newRow("models/tickets") << belowWorkspace + "|^models/(store|formats)/|sqlite|" + parsers;
        QTest::newRow("models/workspace") << above + "|^models/items/|sqlite|" + parsers;
        QTest::newRow("models/items") << above + "|^models/store/|sqlite|" + parsers;
        QTest::newRow("views") << "^app/|^tests/|^models/(store|formats)/|sqlite|" + parsers;
        QTest::newRow("app") << "^tests/|^models/store/|sqlite|" + parsers;
    }

    void includesPointDown()
    {
        QFETCH(QString, forbidden);
        const QRegularExpression include("#include [<\"](.*)[>\"]");
        int files = 0;
        for (QDirIterator walk(SOURCE_DIR "/" + QString(QTest::currentDataTag()), {"*.h", "*.cpp"}, QDir::Files,
                               QDirIterator::Subdirectories);
             walk.hasNext(); ++files) {
            const QString path = walk.next();
            for (const QRegularExpressionMatch& match : include.globalMatch(readFile(path))) {
                QVERIFY2(!match.captured(1).contains(QRegularExpression(forbidden + "|\\.\\./")),
                         qPrintable(path + ": " + match.captured()));
            }
        }
        QVERIFY(files > 0);
    }

    void everyItemModelIsUnderTheTester()
    {
        const QRegularExpression model("class (\\w+) : public Q\\w+Model\\b");
        const QString tests = readFile(SOURCE_DIR "/tests/items/tst_models.cpp");
        int models = 0;
        for (const QString layer : {"models", "views", "app"}) {
            for (QDirIterator walk(SOURCE_DIR "/" + layer, QDir::Files, QDirIterator::Subdirectories);
                 walk.hasNext();) {
                for (const QRegularExpressionMatch& match : model.globalMatch(readFile(walk.next()))) {
                    QVERIFY2(tests.contains("Tested<" + match.captured(1) + '>'), qPrintable(match.captured(1)));
                    ++models;
                }
            }
        }
        QVERIFY(models > 0);
    }
};

QTEST_APPLESS_MAIN(LayersTest)
#include "tst_layers.moc"
