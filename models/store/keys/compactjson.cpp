#include "models/store/keys/compactjson.h"

#include <QJsonDocument>

namespace faultline::mapping {

void appendCompactValue(QString& json, const QJsonValue& value)
{
    const QByteArray array = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    json += QUtf8StringView(array).sliced(1).chopped(1);
}

void appendCompactString(QString& json, QStringView text)
{
    const auto isSpecial = [](QChar mark) {
        return mark < u' ' || mark == u'"' || mark == u'\\' || mark.isSurrogate();
    };
    const qsizetype start = json.size();
    json += u'"';
    QStringView rest = text;
    for (const QChar* special = nullptr; (special = std::ranges::find_if(rest, isSpecial)) != rest.end();) {
        if (*special != u'\n' && *special != u'"' && *special != u'\\') {
            json.truncate(start); // Other characters that may need an escape are rare, and left to Qt.
            appendCompactValue(json, text.toString());
            return;
        }
        json.append(QStringView(rest.begin(), special)).append(u'\\').append(*special == u'\n' ? u'n' : *special);
        rest = {special + 1, rest.end()};
    }
    json.append(rest).append(u'"');
}

} // namespace faultline::mapping
