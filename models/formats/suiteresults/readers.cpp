#include "models/formats/suiteresults/readers.h"

#include <QTimeZone>

namespace faultline::suites {
namespace {

/// Parses a date such as "Tue Apr 3 19:02:36 EDT 2018" or "Tue 03 Apr 2018 07:02:36 PM EDT". Qt's parser of date
/// formats would take longer than all the rest of a result.
QDateTime spelledDateIn(const QString& text)
{
    static const QRegularExpression form(
        uR"(^\S+ (?:(?<month>[A-Za-z]{3}) (?<day>\d\d?)|(?<first>\d\d?) (?<name>[A-Za-z]{3}) (?<early>\d{4})) )"
        uR"((?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)(?: (?<half>[AP])M)?(?: (?<zone>[A-Z]{3,4}))?(?: (?<late>\d{4}))?$)"_s);
    static const QStringList months = u"jan feb mar apr may jun jul aug sep oct nov dec"_s.split(u' ');
    static const QHash<QString, int> hours{
        {u"EST"_s, -5}, {u"EDT"_s, -4}, {u"CST"_s, -6}, {u"CDT"_s, -5}, {u"MST"_s, -7}, {u"MDT"_s, -6}, {u"PST"_s, -8},
        {u"PDT"_s, -7}, {u"BST"_s, 1},  {u"CET"_s, 1},  {u"CEST"_s, 2}, {u"EET"_s, 2},  {u"EEST"_s, 3}, {u"JST"_s, 9}};
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch()) {
        return {};
    }
    const auto number = [&](QStringView name) { return match.capturedView(name).toInt(); };
    const int month = int(months.indexOf((match.captured(u"month") + match.captured(u"name")).toLower())) + 1;
    const QStringView half = match.capturedView(u"half");
    const int hour = half.isEmpty() ? number(u"hour") : (number(u"hour") % 12) + (half == u"P" ? 12 : 0);
    const QDate day(std::max(number(u"early"), number(u"late")), month, std::max(number(u"day"), number(u"first")));
    const QTime time(hour, number(u"minute"), number(u"second"));
    return day.isValid() && time.isValid()
               ? QDateTime(day, time, QTimeZone::UTC).addSecs(qint64(-3600) * hours.value(match.captured(u"zone")))
               : QDateTime();
}

} // namespace

QString plainText(QString text)
{
    static const QRegularExpression codes(
        uR"((?:\x1b|\x{FFFD}|#x1B)(?:\[[0-9;?]*[A-Za-z]|\(B)|\x1b|\[[0-9;]*m\[K|\[(?:[0-4]|[01]?[0-9](?:;\d{1,3})+|[349][0-7])m(?!\])|\r(?=\n))"_s);
    if (text.contains(u'[') || text.contains(u"(B") || text.contains(u'\x1b') || text.contains(u'\r')) {
        text.remove(codes);
    }
    return text;
}

QDateTime dateIn(const QString& text)
{
    if (text.isEmpty()) {
        return {};
    }
    if (const QDateTime iso = QDateTime::fromString(text.simplified(), Qt::ISODate); iso.isValid()) {
        return iso.timeSpec() == Qt::LocalTime ? QDateTime(iso.date(), iso.time(), QTimeZone::UTC) : iso;
    }
    return spelledDateIn(text.simplified());
}

bool mentionsTimeout(const QString& text)
{
    static const QRegularExpression words(uR"(\btime[d ]* ?out\b|time limit)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return text.contains(words);
}

TestOutcome outcomeOfCode(QStringView code)
{
    using enum TestOutcome;
    static const QHash<QString, TestOutcome> outcomes{
        {u"PASS"_s, Pass},           {u"FLAKYPASS"_s, FlakyPass},  {u"XFAIL"_s, ExpectedFail},
        {u"KFAIL"_s, ExpectedFail},  {u"XPASS"_s, UnexpectedPass}, {u"KPASS"_s, UnexpectedPass},
        {u"FAIL"_s, Fail},           {u"NOEXE"_s, CompileFail},    {u"TIMEOUT"_s, Timeout},
        {u"UNSUPPORTED"_s, Skipped}, {u"UNTESTED"_s, Skipped},     {u"SKIPPED"_s, Skipped},
        {u"EXCLUDED"_s, Skipped}};
    return outcomes.value(code, Unresolved);
}

} // namespace faultline::suites
