#include "models/formats/suiteresults/suitefile.h"

#include "models/formats/suiteresults/readers.h"

#include <QTimeZone>

namespace faultline::suites {
namespace {

enum class Format { None, OpenMpVv, OpenAccVv, Lit, Reframe, Junit, DejaGnu };

constexpr qsizetype headBytes = qsizetype(256) * 1024;

/// Removes a byte-order mark, and the JavaScript assignment in which a suite's web page wraps its JSON.
QByteArray unwrapped(const QByteArray& bytes)
{
    QByteArray text = (bytes.startsWith("\xEF\xBB\xBF") ? bytes.sliced(3) : bytes).trimmed();
    if (text.startsWith("var ") && text.left(40).contains("jsonResults")) {
        text = text.sliced(text.indexOf('=') + 1).trimmed();
        if (text.endsWith(';')) {
            text.chop(1);
        }
    }
    return text;
}

Format formatOf(const QByteArray& text)
{
    static const QRegularExpression summary(
        uR"(^(?:(?:K?PASS|K?FAIL|XPASS|XFAIL|UNRESOLVED|UNSUPPORTED|UNTESTED): \S|\s*=== \S+ tests ===))"_s,
        QRegularExpression::MultilineOption);
    const auto has = [&](QByteArrayView key) { return text.contains('"' + key.toByteArray() + '"'); };
    if (text.startsWith('<')) {
        return text.contains("<testsuite") ? Format::Junit : Format::None;
    }
    if (text.startsWith('[') && (has("Compiler result") || has("Compiler name"))) {
        return Format::OpenMpVv;
    }
    if (!text.startsWith('{')) {
        return QString::fromLatin1(text.left(headBytes)).contains(summary) ? Format::DejaGnu : Format::None;
    }
    if (has("configs") || has("testsuites")) {
        return Format::OpenAccVv;
    }
    if (has("session_info") || has("testcases")) {
        return Format::Reframe;
    }
    return has("__version__") || (has("tests") && has("code") && has("elapsed")) ? Format::Lit : Format::None;
}

} // namespace

QString plainText(QString text)
{
    static const QRegularExpression codes(
        uR"((?:\x1b|\x{FFFD}|#x1B)(?:\[[0-9;?]*[A-Za-z]|\(B)|\x1b|\[[0-9;]*m\[K|\[(?:[0-4]|[01]?[0-9](?:;\d{1,3})+|[349][0-7])m(?!\])|\r(?=\n))"_s);
    return text.remove(codes);
}

QDateTime dateIn(const QString& text)
{
    static const QRegularExpression zone(uR"( (?![AP]M\b)([A-Z]{3,4})\b)"_s);
    static const QHash<QString, int> hours{
        {u"EST"_s, -5}, {u"EDT"_s, -4}, {u"CST"_s, -6}, {u"CDT"_s, -5}, {u"MST"_s, -7}, {u"MDT"_s, -6}, {u"PST"_s, -8},
        {u"PDT"_s, -7}, {u"BST"_s, 1},  {u"CET"_s, 1},  {u"CEST"_s, 2}, {u"EET"_s, 2},  {u"EEST"_s, 3}, {u"JST"_s, 9}};
    QString bare = text.simplified();
    if (QDateTime iso = QDateTime::fromString(bare, Qt::ISODate); iso.isValid()) {
        return iso.timeSpec() == Qt::LocalTime ? QDateTime(iso.date(), iso.time(), QTimeZone::UTC) : iso;
    }
    const int offset = hours.value(zone.match(bare).captured(1)) * 3600;
    bare = bare.remove(zone).section(u' ', 1) + u" Z"_s;
    for (const QStringView form :
         {u"MMM d HH:mm:ss yyyy t", u"dd MMM yyyy hh:mm:ss AP t", u"MMM d hh:mm:ss AP yyyy t"}) {
        if (const QDateTime date = QDateTime::fromString(bare, form); date.isValid()) {
            return date.addSecs(-offset);
        }
    }
    return {};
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

bool isSuiteFile(const QByteArray& bytes)
{
    return formatOf(unwrapped(bytes)) != Format::None;
}

Result<ParsedSuiteFile> read(const QString& path, const QByteArray& bytes, QStringList& warnings)
{
    const QByteArray text = unwrapped(bytes);
    QStringList remarks;
    const auto asJson = [&](Rows (*reader)(const json::Value&)) { return json::parse(path, text).transform(reader); };
    const auto [name, rows] = [&]() -> std::pair<QString, Result<Rows>> {
        switch (formatOf(text)) {
        case Format::OpenMpVv: return {u"OpenMP V&V"_s, asJson(readOpenMpVv)};
        case Format::OpenAccVv: return {u"OpenACC V&V"_s, asJson(readOpenAccVv)};
        case Format::Lit: return {u"lit"_s, asJson(readLit)};
        case Format::Reframe: return {u"ReFrame"_s, asJson(readReframe)};
        case Format::Junit:
            return {u"JUnit"_s, readJunit(text, remarks).transform_error([&](const Error& error) {
                        return Error{path + u':' + error.message};
                    })};
        default: return {u"DejaGnu"_s, readDejaGnu(QString::fromUtf8(text), remarks)};
        }
    }();
    if (!rows) {
        return fail(rows);
    }
    Rows named = *rows;
    if (const qsizetype nameless = named.removeIf([](const TestAttempt& row) { return row.test.isEmpty(); })) {
        remarks << u"%1 without a test's name left out"_s.arg(counted(nameless, u"result"));
    }
    if (named.isEmpty()) {
        return fail(u"%1: it looks like a file of %2, and holds no test's result."_s.arg(path, name));
    }
    for (const QString& remark : std::as_const(remarks)) {
        warnings << u"%1: %2."_s.arg(path, remark);
    }
    return ParsedSuiteFile::of(path, name, named);
}

} // namespace faultline::suites
