#include "models/formats/textfile.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace faultline {

Result<QString> readTextFile(const QString& path)
{
    const auto refuse = [&](const QString& cause) { return fail(u"%1: %2."_s.arg(path, cause)); };
    if (QFileInfo(path).isDir()) {
        return refuse(u"a folder, not a file"_s);
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return refuse(file.errorString());
    }
    const QByteArray bytes = file.read(maxTextFileBytes + 1);
    if (bytes.size() > maxTextFileBytes) {
        return refuse(u"larger than the limit of %1 MiB"_s.arg(maxTextFileBytes >> 20));
    }

    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        return refuse(u"not UTF-8 text. It is a binary file, is cut short, or must be saved again as UTF-8"_s);
    }
    if (QStringView(text).trimmed().isEmpty()) {
        return refuse(u"the file is empty"_s);
    }
    return text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n');
}

Result<> writeTextFile(const QString& path, const QString& text)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0 || !file.commit()) {
        return fail(u"%1: %2."_s.arg(path, file.errorString()));
    }
    return {};
}

} // namespace faultline
