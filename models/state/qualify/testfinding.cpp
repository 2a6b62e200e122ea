#include "models/state/qualify/testfinding.h"

#include "models/domain/check/pointing.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/workspace/workspace.h"

namespace faultline {
namespace {

/// Returns the check for a failure of which only the outcome and the output are known.
Check checkForImported(TestOutcome outcome, const QString& output)
{
    static const QRegularExpression ownVerdict(u"Test failed"_s);
    const Check plain{.expect = u"ok"_s};
    if (outcome == TestOutcome::Timeout) {
        return {u"ok"_s, {u"runhang"_s}};
    }
    if (outcome != TestOutcome::CompileFail && output.contains(ownVerdict)) {
        return {u"out:Test passed"_s, {u"wrong:Test failed"_s}};
    }
    Observation seen = observationOfOutput(output.toUtf8());
    if (outcome == TestOutcome::CompileFail) {
        seen = {Stage::CompileFail, 1, output.toUtf8()};
    } else if (seen.stage == Stage::RunOk || (outcome == TestOutcome::RunFail && !seen.wasBuilt())) {
        seen = {Stage::RunFail, 1, output.toUtf8()};
    }
    return pointing::atBug(plain, seen).value_or(plain);
}

std::optional<Model> modelOfTest(const SuiteResults::Test& test, const QString& command)
{
    static const QRegularExpression openAcc(uR"(openacc|\boacc|\bgoacc|(?:^|\s)-(?:h ?)?acc\b)"_s, anyCase);
    static const QRegularExpression openMp(uR"(openmp|omp\b|(?:^|\s)-mp\b)"_s, anyCase);
    for (const QString& clue : {test.spec, test.name.section(u'/', 0, -2), test.suite, command}) {
        if (clue.contains(openAcc)) {
            return Model::OpenAcc;
        }
        if (clue.contains(openMp)) {
            return Model::OpenMp;
        }
    }
    return std::nullopt;
}

QString titleOfFailure(const Toolchain& toolchain, const QString& test, TestOutcome outcome, const QString& message)
{
    constexpr qsizetype longest = 140;
    const QString compiler = toolchain.version == unknownLabel ? toolchain.family : toolchain.label();
    QString title = u"%1 %2 with %3"_s.arg(test, labelOf(outcome), compiler);
    if (!message.isEmpty()) {
        title += u": "_s + message;
    }
    return title.size() <= longest ? title : title.first(title.lastIndexOf(u' ', longest)) + u'…';
}

} // namespace

NewFinding findingFromTest(const SuiteResults& results, const SuiteResults::Attempt& attempt, const TestLog& log)
{
    const SuiteResults::Test test = results.tests[attempt.test];
    const CellKey& cellKey = results.columns[attempt.column];
    const QString name = test.name.section(u' ', 0, 0).section(u'/', -1);
    const QString subTest = QRegularExpression(uR"( T\d+$)"_s).match(test.name).captured();
    NewFinding proposal{.check = checkForImported(attempt.outcome, log.output),
                        .model = modelOfTest(test, log.command),
                        .language = compiledLanguage(name).value_or(Language::C)};
    if (const std::optional<Variant> ran = Workspace::programIn(log)) {
        proposal = NewFinding::of(*ran);
    }
    proposal.id = idSuggestedBy(name) + QString(subTest).replace(u' ', u'-');
    proposal.title = titleOfFailure(cellKey.toolchain, name + subTest, attempt.outcome, messageOfFailure(log.output));
    proposal.foundIn = u"%1, %2"_s.arg(test.suite, test.name);
    // A run without a result has shown no failure, and a cell needs the compiler's version.
    if (tileOf(attempt.outcome) == Tile::FailsLike && !cellKey.toolchain.version.isEmpty()) {
        proposal.reportedFailures = {
            {cellKey, log.command, log.output.isEmpty() ? labelOf(attempt.outcome) : log.output}};
    } else {
        proposal.observed = log.output;
    }
    return proposal;
}

} // namespace faultline
