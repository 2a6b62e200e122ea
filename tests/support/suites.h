#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace faultline::test {

/// A made-up report of lit: `expired` tests fail on a licence, "wrong.c" has this code, and "fine.c" passes.
inline QString litReport(int expired, const QString& code)
{
    QJsonArray tests{
        QJsonObject{{"name", "s :: wrong.c"}, {"code", code}, {"output", code == "PASS" ? "n=1" : "\x1b[31mn=2"}},
        QJsonObject{{"name", "s :: fine.c"}, {"code", "PASS"}}};
    for (int number = 0; number < 50; ++number) {
        tests << QJsonObject{
            {"name", QString("s :: t%1.c").arg(number)},
            {"code", number < expired ? "FAIL" : "PASS"},
            {"output", QString("RUN: cc t%1.c\ncc: error: licence %1 has expired (/tmp/x%1)").arg(number)}};
    }
    return QJsonDocument(QJsonObject{{"__version__", QJsonArray{19}}, {"tests", tests}}).toJson();
}

} // namespace faultline::test
