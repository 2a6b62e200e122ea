#include "models/store/keys/codec.h"

#include "models/store/keys/importedkeys.h"
#include "models/store/keys/runkeys.h"
#include "models/store/keys/suitekeys.h"

#include <QJsonDocument>

namespace faultline {

template <class T>
QString encode(const T& value)
{
    const QJsonValue json = mapping::write(value);
    const QJsonDocument document = json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject());
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact));
}

template <class T>
T decode(const QString& json)
{
    const QJsonDocument document = QJsonDocument::fromJson(json.toUtf8());
    if (document.isNull()) {
        throw StoreError(u"the workspace holds a damaged record; restore it from a copy"_s);
    }
    T value;
    mapping::read(document.isArray() ? QJsonValue(document.array()) : document.object(), value);
    return value;
}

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
