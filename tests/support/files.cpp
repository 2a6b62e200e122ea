#include "tests/support/files.h"

#include <QDir>
#include <QSettings>

namespace faultline::test {

void abandon(const QString& message)
{
    QFAIL(qPrintable(message));
    std::abort();
}

void verifyContains(const QString& text, const QString& part, const char* file, int line)
{
    const QByteArray message = ("\"" + part + "\" is not in: " + text).toUtf8();
    if (!QTest::qVerify(text.contains(part), "contains", message.constData(), file, line)) {
        QTEST_FAIL_ACTION;
    }
}

QString fixturePath(const QString& name)
{
    return SOURCE_DIR "/tests/fixtures/" + name;
}

QByteArray readBytes(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        abandon("cannot read " + path);
    }
    return file.readAll();
}

QString readFile(const QString& path)
{
    return QString::fromUtf8(readBytes(path));
}

QString writeFile(const QString& path, const QByteArray& bytes)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        abandon("cannot write " + path);
    }
    return path;
}

QString pageText()
{
    return readFile(fixturePath("page.txt"));
}

Sandbox::Sandbox() : m_folder(QDir::tempPath() + "/faultline test-XXXXXX")
{
    qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
    qputenv("XDG_DATA_HOME", path("data").toUtf8());
    // Faultline sends nothing while these are not addresses, so no test can reach a real tracker or use a real token.
    qputenv("FAULTLINE_TEST_GITHUB", "none");
    qputenv("FAULTLINE_TEST_BUGZILLA", "none");
    qunsetenv("GH_TOKEN");
    qunsetenv("GITHUB_TOKEN");
    qputenv("FAULTLINE_AUTHOR", "triager");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("config"));
}

} // namespace faultline::test
