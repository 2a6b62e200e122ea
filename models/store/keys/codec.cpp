#include "models/store/keys/codec.h"

#include "models/store/keys/compactjson.h"
#include "models/store/keys/importedkeys.h"
#include "models/store/keys/runkeys.h"
#include "models/store/keys/suitekeys.h"

#include <QJsonDocument>

namespace faultline {

template <class T>
QByteArray encodeUtf8(const T& value)
{
    return encode(value).toUtf8();
}

template <class T>
T decodeUtf8(const QByteArray& json)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (document.isNull()) {
        throw StoreError(u"the workspace holds a damaged record; restore it from a copy"_s);
    }
    T value;
    mapping::read(document.isArray() ? QJsonValue(document.array()) : document.object(), value);
    return value;
}

template <class T>
QString encode(const T& value)
{
    QString json;
    mapping::appendCompact(json, value);
    return json;
}

template <class T>
T decode(const QString& json)
{
    return decodeUtf8<T>(json.toUtf8());
}

template QByteArray encodeUtf8(const ImportedFinding&);
template ImportedFinding decodeUtf8(const QByteArray&);
template Catalog decodeUtf8(const QByteArray&);
template QString encode(const QList<SourceFile>&);
template QList<SourceFile> decode(const QString&);
template QString encode(const ImportedFinding&);
template ImportedFinding decode(const QString&);
template QString encode(const Decision&);
template Decision decode(const QString&);
template QString encode(const Run&);
template Run decode(const QString&);
template QString encode(const Job&);
template Job decode(const QString&);
template QString encode(const SuiteFile&);
template SuiteFile decode(const QString&);
template QString encode(const BucketRuling&);
template BucketRuling decode(const QString&);
template QString encode(const Catalog&);
template Catalog decode(const QString&);

} // namespace faultline
