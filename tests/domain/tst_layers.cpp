#include "tests/support/files.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace faultline::test;

namespace {

/// Returns the folder of each source file under the layers, with the files in it.
QMap<QString, QStringList> sourcesByFolder()
{
    QMap<QString, QStringList> sources;
    for (const QString layer : {"models", "views", "app"}) {
        for (QDirIterator walk(SOURCE_DIR "/" + layer, {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             walk.hasNext();) {
            const QFileInfo file = walk.nextFileInfo();
            sources[QDir(SOURCE_DIR).relativeFilePath(file.path())] << file.filePath();
        }
    }
    return sources;
}

QStringList includesOf(const QString& path)
{
    static const QRegularExpression include("#include [<\"](.*)[>\"]");
    QStringList names;
    for (const QRegularExpressionMatch& match : include.globalMatch(readFile(path))) {
        names << match.captured(1);
    }
    return names;
}

/// Returns the source files under `folder` whose text matches, relative to the root.
QStringList filesMatching(const QString& folder, const QString& pattern)
{
    const QRegularExpression expression(pattern);
    QStringList found;
    for (const QStringList& paths : sourcesByFolder()) {
        for (const QString& path : paths) {
            const QString name = QDir(SOURCE_DIR).relativeFilePath(path);
            if (name.startsWith(folder) && QString(readFile(path)).contains(expression)) {
                found << name;
            }
        }
    }
    return found;
}

} // namespace

/// Holds the source tree to the layers and folders in docs/architecture.md.
class LayersTest : public QObject
{
    Q_OBJECT

private slots:
    void includesPointDown_data()
    {
        QTest::addColumn<QString>("forbidden");
        const QString above = "^app/|^views/|^tests/";
        const QString parsers = "nlohmann|simdjson|yaml-cpp|zlib|^archive";
        const QString belowWorkspace = above + "|^models/(workspace|trackers|jobs|items|state)/";
        QTest::newRow("models/platform") << above + "|^models/(?!platform/)|sqlite3|" + parsers;
        QTest::newRow("models/domain") << above + "|^models/(?!domain/)|sqlite3|" + parsers;
        QTest::newRow("models/store") << belowWorkspace + "|^models/(formats|remote|tickets)/|" + parsers;
        QTest::newRow("models/formats") << belowWorkspace + "|^models/(store|remote|tickets)/|sqlite3";
        QTest::newRow("models/remote") << belowWorkspace + "|^models/(store|formats|tickets)/|sqlite3|" + parsers;
        QTest::newRow("models/tickets") << belowWorkspace + "|^models/(store|formats|remote)/|sqlite3|" + parsers;
        QTest::newRow("models/trackers") << above + "|^models/(?!domain/|platform/|formats/|trackers/)|sqlite3|" +
                                                parsers;
        QTest::newRow("models/workspace") << above + "|^models/(trackers|jobs|items|state)/|sqlite3|" + parsers;
        QTest::newRow("models/jobs") << above + "|^models/(store|items|state)/|sqlite3|" + parsers;
        QTest::newRow("models/items") << above + "|^models/(store|jobs|state)/|sqlite3|" + parsers;
        QTest::newRow("models/state") << above + "|^models/store/|sqlite3|" + parsers;
        QTest::newRow("views") << "^app/|^tests/|^models/(store|formats|state/wiring)/|sqlite3|" + parsers;
        QTest::newRow("app") << "^tests/|^models/store/|sqlite3|" + parsers;
    }

    void includesPointDown()
    {
        QFETCH(QString, forbidden);
        int files = 0;
        for (QDirIterator walk(SOURCE_DIR "/" + QString(QTest::currentDataTag()), {"*.h", "*.cpp"}, QDir::Files,
                               QDirIterator::Subdirectories);
             walk.hasNext(); ++files) {
            const QString path = walk.next();
            for (const QString& name : includesOf(path)) {
                QVERIFY2(!name.contains(QRegularExpression(forbidden + "|\\.\\./")), qPrintable(path + ": " + name));
            }
        }
        QVERIFY(files > 0);
    }

    void subfoldersIncludeOnlyEarlierOnes_data()
    {
        QTest::addColumn<QStringList>("order"); // "." stands for the layer's own folder.
        QTest::newRow("models/domain") << QStringList{
            "base",    "run",      "vendormessages", "check",    "program",   "spec",     "machine", "matrix",
            "finding", "workflow", "duplicates",     "tracking", "offtarget", "planning", "centres", "capture",
            "compare", "suites",   "report",         "outline",  "shrinking", "reduction"};
        QTest::newRow("models/formats") << QStringList{".",         "bugreport", "capture", "issuepage",    "machines",
                                                       "offtarget", "reports",   "sharing", "suiteresults", "trackers"};
        QTest::newRow("models/remote") << QStringList{"connection", "schedulers", "script", "log", "."};
        QTest::newRow("models/tickets") << QStringList{"evidence", "bundle", "text", "."};
        QTest::newRow("models/store") << QStringList{"sqlite", "keys", ".", "migrations", "export"};
        QTest::newRow("models/state") << QStringList{".",       "entry",    "triage",  "rerun",      "compare",
                                                     "qualify", "transfer", "tickets", "duplicates", "wiring"};
        QTest::newRow("views") << QStringList{"common",   "code",       "commands", "welcome",  "list",    "spec",
                                              "draft",    "entry",      "tickets",  "decide",   "record",  "triage",
                                              "machines", "rerun",      "reduce",   "transfer", "compare", "suites",
                                              "qualify",  "duplicates", "help"};
    }

    void subfoldersIncludeOnlyEarlierOnes()
    {
        QFETCH(QStringList, order);
        const QString layer = QTest::currentDataTag();
        const auto rank = [&](const QString& folder) {
            return order.indexOf(folder == layer ? "." : folder.mid(layer.size() + 1));
        };
        QStringList breaches;
        const QMap<QString, QStringList> sources = sourcesByFolder();
        for (const auto& [folder, paths] : sources.asKeyValueRange()) {
            if (!folder.startsWith(layer)) {
                continue;
            }
            QVERIFY2(rank(folder) >= 0, qPrintable(folder + " has no place in the order"));
            for (const QString& path : paths) {
                for (const QString& name : includesOf(path)) {
                    if (name.startsWith(layer + '/') && rank(name.section('/', 0, -2)) > rank(folder)) {
                        breaches << path + ": " + name;
                    }
                }
            }
        }
        QVERIFY2(breaches.isEmpty(), qPrintable(breaches.join('\n')));
    }

    void noFolderIsCrowded()
    {
        const QMap<QString, QStringList> sources = sourcesByFolder();
        QVERIFY(sources.size() > 30);
        for (const auto& [folder, paths] : sources.asKeyValueRange()) {
            QSet<QString> modules;
            for (const QString& path : paths) {
                modules << QFileInfo(path).baseName();
            }
            QVERIFY2(modules.size() <= 15, qPrintable(folder + " has more than 15 modules; divide it by subject"));
        }
    }

    void onlyOneFileCallsLinux()
    {
        QCOMPARE(filesMatching(
                     {}, R"(#include <(linux/|sys/(vfs|inotify|epoll|prctl|sendfile))|\b(F_OFD_\w+|st_[acm]tim)\b)"),
                 QStringList{"models/platform/linux.cpp"});
    }

    void onlyOneFileSendsWebRequests()
    {
        QCOMPARE(filesMatching({}, "#include <QNetworkAccessManager>"), QStringList{"models/trackers/requester.cpp"});
    }

    void noViewReachesTheWorkerThread()
    {
        QCOMPARE(filesMatching("views/", R"((?i:WorkspaceThread)|\bWorkspace ?&)"), QStringList());
        // Nor does any object hand the thread out.
        QCOMPARE(filesMatching("models/", R"(WorkspaceThread[&*] \w+\(\))"), QStringList());
    }

    void noObjectEmitsAnothersSignals()
    {
        QVERIFY(!filesMatching({}, R"(\bemit \w+\()").isEmpty());
        QCOMPARE(filesMatching({}, R"(\b(emit|Q_EMIT) \w+(\(\))?(\.|->))"), QStringList());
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
