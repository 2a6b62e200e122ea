#include "models/domain/suites/testjudge.h"

#include "models/domain/check/pointing.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"

namespace faultline {
namespace {

using enum TestOutcome;

/// Automake, Meson and many makefiles take this exit status for a skipped test.
constexpr int skippedExit = 77;
/// A test of OpenMP V&V that skips itself returns -667.
constexpr int openMpSkippedExit = 101;

/// Returns the words by which a program says that it has failed, whatever its exit status, or an empty string.
QString failureWordsIn(const QString& output)
{
    static const QRegularExpression colours(uR"(\x1b\[[0-9;]*m)"_s);
    // A count of none, as in "0 FAILED" or "FAILED: 0", is no failure.
    static const QRegularExpression words(
        uR"((?<!\b0 )(?<!\b[Nn]o )\b(?:[Tt]est failed|check=fail|FAIL(?:ED|URE)?)\b(?![ \t:=]*0[ \t]*(?:$|[,;]|tests?\b|of\b)))"_s,
        QRegularExpression::MultilineOption);
    return words.match(QString(output).remove(colours)).captured();
}

/// An outcome, with the reason if it is `Unresolved`.
struct Judged {
    TestOutcome outcome = Unresolved;
    QString why;
};

Judged judgeCleanExit(const SuiteTest& test, bool device, const Observation& seen)
{
    static const QRegularExpression onHost(uR"((?:Test passed|Target region executed) on the host\b)"_s);
    const QString output = seen.body();
    if (!test.doubt.isEmpty()) {
        return {Unresolved, test.doubt};
    }
    if (test.reportsResult && !output.contains(u"Test passed")) {
        return {Unresolved, u"it exited 0 before it had printed its result"_s};
    }
    if (const QString ignored = ignoredDirectiveIn(seen.buildLog); !ignored.isEmpty()) {
        static const QRegularExpression place(uR"(^\S+:\d+: *)"_s);
        return {Unresolved, ignoredDirectiveReason + QString(ignored).remove(place)};
    }
    return {device && test.asksForDevice && output.contains(onHost) ? HostFallback : Pass};
}

Judged judgeTry(const TestSuite& suite, const SuiteTest& test, bool device, const Run& run)
{
    const Observation& seen = run.observation;
    const bool ended = seen.stage == Stage::RunOk || seen.stage == Stage::RunFail;
    const bool saysFailed = ended && !failureWordsIn(seen.body()).isEmpty();
    // A test exits with its number of errors, which may happen to be the status of a killed program.
    const bool mayBeOwnStatus = run.voidCause == VoidCause::Killed || run.voidCause == VoidCause::Stopped;
    if (run.isVoid() && !(saysFailed && mayBeOwnStatus)) {
        return {Unresolved, run.voidText};
    }
    if (!ended) {
        return {seen.stage == Stage::CompileFail ? CompileFail : Timeout};
    }
    if (saysFailed) {
        return {RunFail};
    }
    const bool maySkip = seen.exitCode == 0 || seen.exitCode == skippedExit || seen.exitCode == openMpSkippedExit;
    if ((maySkip && seen.body().contains(u"Test skipped")) ||
        (suite.layout == SuiteLayout::Programs && seen.exitCode == skippedExit)) {
        return {Skipped};
    }
    return seen.stage == Stage::RunFail ? Judged{RunFail} : judgeCleanExit(test, device, seen);
}

TestAttempt attemptOf(const TestSuite& suite, const SuiteTest& test, const Run& run, const Judged& judged)
{
    const Observation& seen = run.observation;
    QStringList lines{judged.why.isEmpty() ? QString() : noResultMark + judged.why, seen.body().trimmed()};
    if (seen.stage == Stage::RunFail) {
        lines << (seen.signal() == 0 ? u"(It exited with status %1.)"_s.arg(seen.exitCode)
                                     : signalMark + u"%1.)"_s.arg(seen.signal()));
    }
    lines.removeAll(QString());
    const bool needsLook = judged.outcome != Pass && judged.outcome != Skipped;
    return {.suite = suite.name,
            .test = test.name,
            .outcome = judged.outcome,
            .date = run.started,
            .source = test.source,
            .log = {run.commands, lines.join(u'\n'), needsLook ? test.text : QString()},
            .spec = test.spec};
}

bool hasFailed(TestOutcome outcome)
{
    return tileOf(outcome) == Tile::FailsLike;
}

bool wasCutShort(const Run& run)
{
    return isCutShort(run.voidCause) && run.observation.stage == Stage::HarnessError;
}

Check checkForFailure(Check check, const Observation& seen)
{
    if (const QString words = seen.wasBuilt() && seen.signal() == 0 ? failureWordsIn(seen.body()) : QString();
        !words.isEmpty() && seen.stage != Stage::RunTimeout) {
        // With `ok`, a program that prints its failure and exits 0 would count as correct too.
        if (seen.stage == Stage::RunOk && check.expect == u"ok" && words != u"check=fail") {
            check.expect = u"outre:\\A(?![\\s\\S]*%1)"_s.arg(vendors::escapedForPattern(words));
        }
        check.symptoms = {u"wrong:"_s + vendors::escapedForPattern(words)};
        return check;
    }
    check.symptoms.clear();
    return pointing::atBug(check, seen).value_or(check);
}

TestFindings emptyFindingsOf(const Run& run)
{
    return {run.id, run.cellKey, run.environment.gpu};
}

/// Returns why a try at a suite's own command has not given all its results, or an empty string if it has.
QString lackIn(const Run& run, const Result<CommandResults>& results)
{
    if (run.isVoid() || !results) {
        return run.isVoid() ? run.voidText + u'.' : results.error().message;
    }
    if (run.observation.stage == Stage::RunTimeout) {
        return u"it reached its time limit."_s;
    }
    if (run.observation.stage == Stage::RunFail && std::ranges::all_of(results->attempts, [](const TestAttempt& each) {
            return each.outcome == Pass || each.outcome == Skipped;
        })) {
        return u"it exited with status %1, although no test in its results has failed."_s.arg(run.observation.exitCode);
    }
    return results->isPartial ? results->warnings.join(u' ') : QString();
}

TestAttempt attemptOfCommand(TestAttempt attempt, const TestSuite& suite, const Run& run, const QString& lack)
{
    attempt.suite = attempt.suite == u"CTest" ? suite.name : suite.name + u": "_s + attempt.suite;
    attempt.date = run.started;
    attempt.source = suite.tests.first().source;
    attempt.log.command = attempt.log.command.isEmpty() ? run.commands : attempt.log.command;
    if (!lack.isEmpty() && tileOf(attempt.outcome) == Tile::Correct) {
        attempt.outcome = Unresolved;
        attempt.log.output.prepend(noResultMark + u"it passed, but the suite's results are not complete: "_s + lack +
                                   u'\n');
    }
    return attempt;
}

} // namespace

TestFindings judgeTest(const TestSuite& suite, const SuiteTest& test, bool device, const QList<Run>& tries)
{
    TestFindings found = emptyFindingsOf(tries.last());
    bool hasDoubt = false;
    for (const Run& run : tries) {
        Judged judged = judgeTry(suite, test, device, run);
        // A retry that gives no result must not hide the failure before it.
        if (wasCutShort(run) || (judged.outcome == Unresolved && found.failure)) {
            continue;
        }
        if (hasDoubt && judged.outcome == Pass) {
            judged.outcome = FlakyPass;
        }
        hasDoubt |= judged.outcome != Pass;
        found.attempts << attemptOf(suite, test, run, judged);
        if (hasFailed(judged.outcome)) {
            Variant& failure = found.failure.emplace(suite.variantOf(test, run.cellKey.toolchain, device));
            failure.check = checkForFailure(failure.check, run.observation);
        }
    }
    return found;
}

TestFindings judgeCommand(const TestSuite& suite, const QList<Run>& tries, const QList<Result<CommandResults>>& results)
{
    constexpr qsizetype quotedLines = 8;
    TestFindings found = emptyFindingsOf(tries.last());
    QSet<std::pair<QString, QString>> failed;
    bool hasWholeTry = false;
    for (const auto& [run, read] : std::views::zip(tries, results)) {
        const QString lack = lackIn(run, read);
        if (wasCutShort(run) || (hasWholeTry && !lack.isEmpty())) {
            continue;
        }
        hasWholeTry = lack.isEmpty();
        const QStringList printed = nonBlankLines(run.observation.body());
        const QString ending = printed.last(std::min(quotedLines, printed.size())).join(u'\n');
        found.lack = hasWholeTry ? QString()
                                 : u"The command of %1 did not give all its results for %2: %3\n%4"_s
                                       .arg(suite.name, run.cellKey.label(), lack, ending)
                                       .trimmed();
        if (run.isVoid() || !read) {
            continue;
        }
        found.warnings = hasWholeTry ? read->warnings : QStringList();
        for (const TestAttempt& listed : read->attempts) {
            TestAttempt& attempt = found.attempts.emplace_back(attemptOfCommand(listed, suite, run, lack));
            if (hasFailed(attempt.outcome)) {
                failed.insert({attempt.suite, attempt.test});
            } else if (attempt.outcome == Pass && failed.contains({attempt.suite, attempt.test})) {
                attempt.outcome = FlakyPass;
            }
        }
    }
    return found;
}

} // namespace faultline
