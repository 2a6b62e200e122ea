#include "models/formats/trackers/answertext.h"

#include <QRegularExpression>

namespace faultline::answertext {

json::Value parse(const QByteArray& bytes)
{
    return json::checkNesting(bytes).and_then([&] { return json::parse(u"answer"_s, bytes); }).value_or(json::Value());
}

QString line(const json::Value& object, std::string_view key)
{
    constexpr qsizetype longest = 300;
    static const QRegularExpression control(uR"([\p{Cc}\p{Cf}])"_s);
    QString text = json::text(object, key).left(longest);
    if (!text.isEmpty() && text.back().isHighSurrogate()) {
        text.chop(1);
    }
    return text.replace(control, u" "_s).simplified();
}

int number(const json::Value& object, std::string_view key)
{
    constexpr int largest = 999'999'999;
    const int value = json::text(object, key).toInt();
    return value > 0 && value <= largest ? value : 0;
}

QDateTime time(const json::Value& object, std::string_view key)
{
    const QDateTime read = QDateTime::fromString(line(object, key), Qt::ISODate);
    return read.isValid() ? read.addMSecs(-read.time().msec()).toUTC() : QDateTime();
}

} // namespace faultline::answertext
