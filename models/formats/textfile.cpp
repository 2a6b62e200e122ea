#include "models/formats/textfile.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace faultline {
namespace {

std::unexpected<Error> refuse(const QString& path, const QString& cause)
{
    return fail(u"%1: %2."_s.arg(path, cause));
}

std::unexpected<Error> tooLarge(const QString& path, qint64 limit)
{
    return refuse(path, u"larger than the limit of %1 MiB"_s.arg(limit >> 20));
}

} // namespace

Result<QByteArray> readFileBytes(const QString& path, qint64 limit)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        return refuse(path, QFileInfo(path).isDir() ? u"a folder, not a file"_s : file.errorString());
    }
    // A pipe or a device has no size, and may have no end.
    if (file.isSequential()) {
        limit = std::min(limit, limits::textFileBytes);
    }
    const qint64 size = file.isSequential() ? limit : file.size();
    QByteArray bytes = size > limit ? QByteArray() : file.read(size + 1);
    if (size > limit || bytes.size() > limit) {
        return tooLarge(path, limit);
    }
    return bytes;
}

Result<QString> readTextFile(const QString& path)
{
    return readFileBytes(path).and_then([&](const QByteArray& bytes) { return decodeText(path, bytes); });
}

Result<QString> decodeText(const QString& path, const QByteArray& bytes)
{
    if (bytes.size() > limits::textFileBytes) {
        return tooLarge(path, limits::textFileBytes);
    }
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        return refuse(path, u"not UTF-8 text. It is a binary file, is cut short, or must be saved again as UTF-8"_s);
    }
    if (QStringView(text).trimmed().isEmpty()) {
        return refuse(path, u"the file is empty"_s);
    }
    return text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n');
}

Result<> writeFileBytes(const QString& path, const QByteArray& bytes)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !file.commit()) {
        return refuse(path, file.errorString());
    }
    return {};
}

} // namespace faultline
