#include "models/formats/suiteresults/suitefile.h"

#include "models/formats/limits.h"
#include "models/formats/suiteresults/jsonreading.h"
#include "models/formats/suiteresults/readers.h"

#include <QBuffer>

namespace faultline::suites {
namespace {

struct Format {
    QStringView name;
    Result<> (*read)(ResultText&, Collector&);
};

constexpr qsizetype headBytes = qsizetype(256) * 1024;
constexpr Format dejaGnu{u"DejaGnu", readDejaGnu};

std::optional<Format> formatOfJson(QByteArrayView text)
{
    const auto has = [&](QByteArrayView key) { return text.contains(QByteArray('"' + key.toByteArray() + '"')); };
    if (has("configs") || has("testsuites")) {
        return Format{u"OpenACC V&V", readOpenAccVv};
    }
    if (has("session_info") || has("testcases")) {
        return Format{u"ReFrame", readReframe};
    }
    if (has("__version__") || (has("tests") && has("code") && has("elapsed"))) {
        return Format{u"lit", readLit};
    }
    return std::nullopt;
}

std::optional<Format> formatOf(QByteArrayView bytes)
{
    static const QRegularExpression summary(
        uR"(^(?:(?:K?PASS|K?FAIL|XPASS|XFAIL|UNRESOLVED|UNSUPPORTED|UNTESTED): \S|\s*=== \S+ tests ===))"_s,
        QRegularExpression::MultilineOption);
    const QByteArrayView text = withoutAssignment(bytes.startsWith("\xEF\xBB\xBF") ? bytes.sliced(3) : bytes);
    if (text.startsWith('<') && text.contains("<Site") && text.contains("<Testing>")) {
        return Format{u"CTest", readCTest};
    }
    if (text.startsWith('<')) {
        return text.contains("<testsuite") ? std::optional(Format{u"JUnit", readJunit}) : std::nullopt;
    }
    if (text.startsWith('[') && (text.contains("\"Compiler result\"") || text.contains("\"Compiler name\""))) {
        return Format{u"OpenMP V&V", readOpenMpVv};
    }
    if (text.startsWith('{')) {
        return formatOfJson(text);
    }
    return QString::fromLatin1(text.left(headBytes)).contains(summary) ? std::optional(dejaGnu) : std::nullopt;
}

} // namespace

bool isSuiteFile(const QByteArray& bytes)
{
    return formatOf(bytes).has_value();
}

Result<PackedSuiteFile> readPacked(const QString& path, QIODevice& file, QStringList& warnings)
{
    if (file.size() > limits::dataBytes) {
        return fail(u"%1: larger than the limit of %2 MiB."_s.arg(path, QString::number(limits::dataBytes >> 20)));
    }
    ResultText text(file);
    const Format format = formatOf(text.peek(headBytes))
                              .or_else([&] { return formatOf(text.peek(limits::dataBytes)); })
                              .value_or(dejaGnu);
    Collector rows;
    const Result<> done = format.read(text, rows);
    const QString textDigest = text.finish();
    if (!text.damage().isEmpty()) {
        return fail(u"%1: %2."_s.arg(path, text.damage()));
    }
    if (!done) {
        return fail(u"%1:%2."_s.arg(path, done.error().message));
    }
    PackedSuiteFile report = rows.finish();
    if (report.results.size() == 0) {
        return fail(u"%1: it looks like a file of %2, and holds no test's result."_s.arg(path, format.name));
    }
    for (const QString& remark : rows.remarks()) {
        warnings << u"%1: %2."_s.arg(path, remark);
    }
    report.file.path = path;
    report.file.format = format.name.toString();
    report.file.textDigest = textDigest;
    report.file.isPartial = rows.isPartial();
    return report;
}

Result<ParsedSuiteFile> read(const QString& path, const QByteArray& bytes, QStringList& warnings)
{
    QBuffer file;
    file.setData(bytes);
    file.open(QIODevice::ReadOnly);
    return readPacked(path, file, warnings).transform([](const PackedSuiteFile& report) {
        return ParsedSuiteFile{report.file, report.results.unpacked()};
    });
}

} // namespace faultline::suites
