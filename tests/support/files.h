#pragma once

#include "models/domain/base/result.h"

#include <QTemporaryDir>
#include <QTest>

namespace faultline::test {

constexpr int patienceMs = 120000;
/// This is for what must happen soon. It is well below the time limits that would end a stray process anyway.
constexpr int settlingMs = 30000;

/// Fails the current test from inside a helper, and does not return.
[[noreturn]] void abandon(const QString& message);

QString fixturePath(const QString& name);
QString readFile(const QString& path);
QByteArray readBytes(const QString& path);
/// Returns `path`.
QString writeFile(const QString& path, const QByteArray& bytes);
QString pageText();

/// Replaces the user's configuration and data folders with a temporary one for as long as it exists. The folder's name
/// contains a space.
class Sandbox
{
public:
    Sandbox();

    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QString& text) const { return writeFile(path(name), text.toUtf8()); }
    QString workspace() const { return path("wörk.faultline"); }

private:
    QTemporaryDir m_folder;
};

template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? QString() : result.error().message;
}

/// Returns the value, or fails the test with the error's message.
template <class T>
T must(Result<T> result)
{
    if (!result) {
        abandon(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class T>
T must(const std::optional<T>& value)
{
    if (!value) {
        abandon("a value is missing");
    }
    return *value;
}

/// Fails the current test, showing `text`, unless it holds `part`.
void verifyContains(const QString& text, const QString& part, const char* file, int line);

} // namespace faultline::test

#define VERIFY_CONTAINS(text, part) faultline::test::verifyContains(text, part, __FILE__, __LINE__)
