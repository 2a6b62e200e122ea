#include "models/store/keys/codec.h"

#include "models/store/keys/compactjson.h"
#include "models/store/keys/importedkeys.h"
#include "models/store/keys/runkeys.h"
#include "models/store/keys/suitekeys.h"

#include <QJsonDocument>

namespace faultline {

template <class T>
QByteArray encodeUtf8(const T& value, FileStore* store)
{
    return encode(value, store).toUtf8();
}

template <class T>
T decodeUtf8(const QByteArray& json, FileStore* store)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (document.isNull()) {
        throw StoreError(u"the workspace holds a damaged record; restore it from a copy"_s);
    }
    T value;
    mapping::read(document.isArray() ? QJsonValue(document.array()) : document.object(), value, store);
    return value;
}

template <class T>
QString encode(const T& value, FileStore* store)
{
    QString json;
    mapping::appendCompact(json, value, store);
    return json;
}

template <class T>
T decode(const QString& json, FileStore* store)
{
    return decodeUtf8<T>(json.toUtf8(), store);
}

template QByteArray encodeUtf8(const ImportedFinding&, FileStore*);
template ImportedFinding decodeUtf8(const QByteArray&, FileStore*);
template Catalog decodeUtf8(const QByteArray&, FileStore*);
template QString encode(const QList<SourceFile>&, FileStore*);
template QList<SourceFile> decode(const QString&, FileStore*);
template QString encode(const ImportedFinding&, FileStore*);
template ImportedFinding decode(const QString&, FileStore*);
template QString encode(const Decision&, FileStore*);
template Decision decode(const QString&, FileStore*);
template QString encode(const NewsItem&, FileStore*);
template NewsItem decode(const QString&, FileStore*);
template QString encode(const Run&, FileStore*);
template Run decode(const QString&, FileStore*);
template QString encode(const Job&, FileStore*);
template Job decode(const QString&, FileStore*);
template QString encode(const QList<SuiteSource>&, FileStore*);
template QList<SuiteSource> decode(const QString&, FileStore*);
template QString encode(const Variant&, FileStore*);
template Variant decode(const QString&, FileStore*);
template QString encode(const SuiteFile&, FileStore*);
template SuiteFile decode(const QString&, FileStore*);
template QString encode(const BucketRuling&, FileStore*);
template BucketRuling decode(const QString&, FileStore*);
template QString encode(const Catalog&, FileStore*);
template Catalog decode(const QString&, FileStore*);

} // namespace faultline
