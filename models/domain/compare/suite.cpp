#include "models/domain/compare/suite.h"
#include "models/domain/vendormessages/diagnosis.h"

#include <array>

namespace faultline {
namespace {

constexpr QStringView withoutMessage = u", without a message";

/// Returns the first line that says what went wrong. It skips the harness's own messages and a test's own comparisons.
QString tellingLine(const QString& output)
{
    static const QRegularExpression telling(
        uR"(error\b|-[SF]-\d|\bfault\b|abort|licen[sc]e|terminate called|assertion|exception|not found|no such file|)"
        R"(undefined (?:reference|symbol)|sorry, unimplemented|^libgomp: )"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression harness(
        uR"(^\s*(?:\[OMPVV_|(?:# )?RUN:|\+ |\$ |# executed)|command failed with exit|error: [\w-]*CHECK|exit code|warning:)"_s);
    static const QRegularExpression crayHeading(uR"(ERROR.* File = .*Line = \d)"_s);
    if (output.startsWith(noResultMark)) {
        return output.section(u'\n', 0, 0);
    }
    const QStringList lines = nonBlankLines(output);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        // lit quotes a command's output behind "# | ".
        const QString line = lines[index].startsWith(u"# | ") ? lines[index].mid(4) : lines[index];
        if (!line.contains(telling) || line.contains(harness)) {
            continue;
        }
        // A crash of an LLVM compiler may have no message but its stack, which starts with the compiler's arguments.
        if (line.contains(u"Program arguments:")) {
            return diagnose({Stage::CompileFail, 1, output.toUtf8()}).line;
        }
        // CCE prints its message on the line after the heading.
        return line.contains(crayHeading) ? lines.value(index + 1, line) : line;
    }
    return {};
}

} // namespace

EnumNames<TestOutcome> enumNames(TestOutcome)
{
    using enum TestOutcome;
    static constexpr auto words = std::to_array<EnumName<TestOutcome>>({
        {Pass, u"pass", u"passes"},
        {CompileFail, u"compile-fail", u"fails to compile"},
        {RunFail, u"run-fail", u"fails at run time"},
        {Fail, u"fail", u"fails"},
        {Timeout, u"timeout", u"times out"},
        {ExpectedFail, u"expected-fail", u"fails as expected"},
        {UnexpectedPass, u"unexpected-pass", u"passes unexpectedly"},
        {FlakyPass, u"flaky-pass", u"passes on a retry"},
        {HostFallback, u"host-fallback", u"ran on the host"},
        {Unresolved, u"unresolved", u"unresolved"},
        {Skipped, u"skipped", u"skipped"},
    });
    return words;
}

Tile tileOf(TestOutcome outcome)
{
    using enum TestOutcome;
    switch (outcome) {
    case Pass:
    case UnexpectedPass: return Tile::Correct;
    case ExpectedFail: return Tile::FailsDifferently;
    case FlakyPass:
    case HostFallback:
    case Unresolved: return Tile::Doubt;
    case Skipped: return Tile::NotApplicable;
    default: return Tile::FailsLike;
    }
}

QString SuiteFile::lack() const
{
    QStringList parts;
    if (lacksVersion && labels.toolchain.isEmpty()) {
        parts << u"no compiler version"_s;
    }
    if (lacksTarget && labels.target.isEmpty()) {
        parts << u"no target"_s;
    }
    return parts.join(u" and "_s);
}

CellKey SuiteFile::cellKeyOf(const QString& compiler, const QString& target) const
{
    if (origin) {
        return origin->cellKey;
    }
    const QString version = labels.toolchain.isEmpty() ? unknownLabel : labels.toolchain;
    const Toolchain supplied =
        parseToolchain(labels.toolchain)
            .value_or(compiler.isEmpty() ? Toolchain{version, {}} : Toolchain{compiler, version});
    return {parseToolchain(compiler).value_or(supplied), !target.isEmpty()         ? target
                                                         : labels.target.isEmpty() ? unknownLabel
                                                                                   : labels.target};
}

Result<> validate(const SuiteLabels& labels)
{
    if (!labels.toolchain.isEmpty() && !labels.toolchain.front().isDigit() && !parseToolchain(labels.toolchain)) {
        return fail(u"“%1” has no version. Write it like NVHPC 23.1."_s.arg(labels.toolchain));
    }
    return {};
}

QString signatureOf(const TestAttempt& result)
{
    using enum TestOutcome;
    if (tileOf(result.outcome) != Tile::FailsLike && result.outcome != Unresolved) {
        return {};
    }
    QString line = result.outcome == Timeout ? QString() : tellingLine(result.log.output);
    // CCE's crashes differ only in the path of one of its own source files, so that path is split into words to keep
    // it.
    if (line.contains(u"Error detected")) {
        line.replace(u'/', u' ').replace(u'.', u' ');
    }
    line.replace(u'‘', u'\'').replace(u'’', u'\''); // The locale chooses the quotation marks.
    const bool compiling = result.outcome == CompileFail;
    const Signature signature = signatureOf({Stage::CompileFail, 1, line.toUtf8()});
    if (signature.text.isEmpty()) {
        const bool crashed = result.outcome == RunFail && result.log.output.contains(signalMark);
        return u"%1: %2%3"_s.arg(crashed ? keyOf(SignatureKind::Crash) : keyOf(result.outcome),
                                 result.test.section(u' ', 0, 0), withoutMessage);
    }
    const QString kind = compiling ? signatureOf({Stage::CompileFail, 1, result.log.output.toUtf8()}).kind
                         : result.outcome == RunFail ? keyOf(SignatureKind::Crash)
                                                     : keyOf(result.outcome);
    return kind + u": "_s + signature.text;
}

bool signatureHasMessage(const QString& signature)
{
    return !signature.endsWith(withoutMessage);
}

QString messageOfFailure(const QString& output)
{
    constexpr qsizetype longest = 400;
    static const QRegularExpression place(
        uR"(^(?:"[^"]+", line \d+(?:\.\d+)?|[^\s:]+(?::\d+){1,2}|[^\s:(]+\(\d+\)|\S+\(\.[\w.+]+\)): *| *\([^\s:()]+: \d+\)$)"_s);
    return tellingLine(output).simplified().remove(place).left(longest);
}

} // namespace faultline
