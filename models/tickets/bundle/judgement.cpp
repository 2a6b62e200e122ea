#include "models/tickets/bundle/judgement.h"

#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"
#include "models/domain/check/annotation.h"
#include "models/domain/check/bashcondition.h"
#include "models/domain/finding/vendor.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/stablewords.h"

#include <cmath>

namespace faultline::tickets {
namespace {

using bashcondition::isStage;
using Role = Pattern::Role;

/// The bundle's sources may have lost comments, so a message's line number need not be the recorded one.
std::optional<Pattern> patternForBundle(QString text, Role role)
{
    static const QRegularExpression ofMessages(u"^(?:compile|refused|warning|crash|re):"_s);
    static const QRegularExpression lineNumber(uR"((\.(?i:c|cc|cpp|cxx|h|hpp|f|f\d\d|inc):|\b[Ll]ine (?:= )?)\d+)"_s);
    if (text.contains(ofMessages)) {
        text.replace(lineNumber, uR"(\1[0-9]+)"_s);
    }
    const Result<Pattern> pattern = Pattern::parse(text, role);
    return pattern ? std::optional(*pattern) : std::nullopt;
}

QString correctnessBy(const QString& expect, const QString& otherwise)
{
    const std::optional<Pattern> pattern = patternForBundle(expect, Role::Expectation);
    if (!pattern) {
        return otherwise;
    }
    return (pattern->ignoresStage() ? isStage(Stage::RunOk) + u" && "_s : QString()) + bashcondition::of(*pattern);
}

/// Without an expectation, a clean end shows that a crash is gone, but not that an answer is right.
QString expectationOf(const Finding& finding, const Observation& failure)
{
    if (!finding.values.check.expect.isEmpty()) {
        return finding.values.check.expect;
    }
    if (!finding.imported.expected.trimmed().isEmpty()) {
        return u"prints:"_s + finding.imported.expected.simplified();
    }
    const bool isAboutAnswer =
        failure.complaint == Complaint::None && diagnose(failure).kind == FailureClass::WrongAnswer;
    return isAboutAnswer ? QString() : u"ok"_s;
}

/// As in `Classifier`, a symptom counts beside the expected result only if it has a text of its own.
QString symptomBeside(const Pattern& symptom, const QString& expect)
{
    const QString condition = bashcondition::of(symptom);
    if (symptom.needsExpectation() && expect.isEmpty()) {
        return condition + u" && ! { %1; }"_s.arg(bashcondition::of(Pattern()));
    }
    const Observation expected{Stage::RunOk, 0, expect.section(u':', 1).toUtf8()};
    const bool standsAlone =
        symptom.kind() == Pattern::Kind::Warning || (symptom.hasText() && !symptom.matches(expected));
    return standsAlone ? condition : condition + u" && ! is_correct"_s;
}

QString wrongAnswerLike(const Observation& failure, const QString& expect)
{
    // A long message was cut, so only its start is what the program printed.
    const QString answer = failure.body().section(u"[...]"_s, 0, 0).simplified().left(200);
    const QString start = answer.size() < 200 ? answer : answer.section(u' ', 0, -2);
    const std::optional<Pattern> symptom =
        patternForBundle(expect.isEmpty() ? u"prints:"_s + start : u"wrong"_s, Role::Symptom);
    return symptom ? bashcondition::of(*symptom) : u"false"_s;
}

/// Returns a condition that holds for a failure like the recorded one.
QString symptomLike(const Observation& failure, const QString& expect)
{
    constexpr qsizetype tellingWords = 14;
    if (failure.complaint == Complaint::MissingWarning || failure.complaint == Complaint::AcceptsInvalid) {
        return u"[[ $built ]] && ! is_correct"_s;
    }
    const Diagnosis diagnosis = diagnose(failure);
    if (diagnosis.kind == FailureClass::WrongAnswer && diagnosis.pieces.isEmpty()) {
        return wrongAnswerLike(failure, expect) + u" && ! is_correct"_s;
    }
    const bool isWarning = failure.complaint == Complaint::FalseWarning;
    QStringList conditions{isWarning ? u"[[ $built ]]"_s : isStage(failure.stage)};
    if (failure.signal() > 0 && failure.stage == Stage::RunFail) {
        conditions << u"((status == %1))"_s.arg(128 + failure.signal());
    }
    for (const QString& piece : isWarning ? QStringList{diagnosis.line} : diagnosis.pieces) {
        if (const QString regex = vendors::stablePattern(piece, tellingWords); !regex.isEmpty()) {
            conditions << u"finds %1 %2"_s.arg(shell::literal(regex), isWarning ? u"build-log"_s : u"output"_s);
        }
    }
    return conditions.join(u" && "_s);
}

/// Returns how many tries miss a race of the recorded frequency less than once in a thousand times, within bounds.
int triesFor(const Cell& cell)
{
    constexpr int fewest = 20;
    constexpr int most = 500;
    if (!cell.failsAtTimes && !cell.isIntermittent()) {
        return 1;
    }
    const double misses = cell.isIntermittent() ? 1 - (double(cell.reproducing) / cell.runs) : 0.9;
    return std::clamp(int(std::ceil(std::log(0.001) / std::log(misses))), fewest, most);
}

/// A message that no vendor's table knows says nothing of its stage, but a page also names the kind of failure.
Stage stageNamedIn(const QString& failure)
{
    static const QRegularExpression ofBuild(u"compil|link|reject|refus"_s, anyCase);
    static const QRegularExpression hang(uR"(\bhang|timed? ?out|not finish)"_s, anyCase);
    static const QRegularExpression crash(u"crash|abort|run.?time error"_s, anyCase);
    if (failure.contains(ofBuild)) {
        return failure.contains(hang) ? Stage::CompileTimeout : Stage::CompileFail;
    }
    if (failure.contains(hang)) {
        return Stage::RunTimeout;
    }
    return failure.contains(crash) ? Stage::RunFail : Stage::RunOk;
}

/// Returns the check without the symptoms that only other vendors' compilers have shown.
Check checkForVendor(const Finding& finding, Vendor vendor)
{
    QList<Observation> own;
    QList<Observation> others;
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.showsBug()) {
            (vendorOf(cell.cellKey.toolchain.family) == vendor ? own : others)
                << (cell.observation ? *cell.observation : observationOfOutput(cell.message.toUtf8()));
        }
    }
    Check check = finding.values.check;
    check.symptoms.removeIf([&](const QString& text) {
        const Result<Pattern> symptom = Pattern::parse(text, Role::Symptom);
        const auto showsIt = [&](const Observation& seen) { return symptom && symptom->matches(seen); };
        return std::ranges::any_of(others, showsIt) && std::ranges::none_of(own, showsIt);
    });
    return check;
}

/// Returns a regular expression for what runtimes say when they cannot start, unless that is what the bug looks like.
QString unusableRuntimeUnlike(const Observation& failure)
{
    QStringList messages{u"device number .{1,12} out of range"_s,
                         u"no (usable |offload |CUDA-capable )?devices? (is |are )?(found|available|detected)"_s,
                         u"no images found"_s,
                         u"offloading is mandatory"_s,
                         u"set to MANDATORY"_s,
                         u"NO_?DEVICE"_s,
                         u"(cuInit|hsa_init)\\b"_s,
                         u"thread creation failed"_s,
                         u"out of memory"_s,
                         u"error while loading shared"_s};
    messages.removeIf(
        [&](const QString& message) { return failure.body().contains(QRegularExpression(message, anyCase)); });
    return u"(?i)"_s + messages.join(u'|');
}

/// A symptom without a text would match almost any failure, so the recorded one narrows it.
QString narrowedSymptom(const Pattern& symptom, const Observation& failure, const QString& expect)
{
    QString condition = symptomBeside(symptom, expect);
    if (symptom.hasText() || !symptom.matches(failure)) {
        return condition;
    }
    if (symptom.kind() == Pattern::Kind::Compile) {
        return symptomLike(failure, expect) + u" && ! is_correct"_s;
    }
    return symptom.kind() == Pattern::Kind::Wrong ? isStage(failure.stage) + u" && "_s + condition : condition;
}

QString localeOf(const Observation& failure)
{
    const QString printed = failure.body() + failure.buildLog;
    return printed.contains(u'\'') && !printed.contains(u'‘') ? u"C"_s : u"C.UTF-8"_s;
}

} // namespace

Observation failureOf(const Finding& finding, const Lead& lead)
{
    if (lead.cell->observation) {
        return *lead.cell->observation;
    }
    const QString message = lead.cell->message.isEmpty() ? finding.observed : lead.cell->message;
    Observation failure = observationOfOutput(message.toUtf8());
    if (failure.stage == Stage::RunOk && failure.complaint == Complaint::None) {
        failure.stage = stageNamedIn(finding.failure);
    }
    return failure;
}

Judgement Judgement::of(const Finding& finding, const Lead& lead)
{
    const Check check = checkForVendor(finding, lead.vendor());
    const Observation failure = failureOf(finding, lead);
    const QString expect = expectationOf(finding, failure);
    Judgement judgement{.correct = correctnessBy(expect, u"false"_s),
                        .unusable = failure.wasBuilt() ? unusableRuntimeUnlike(failure) : QString(),
                        .tries = triesFor(*lead.cell),
                        .repeatsBuild = !failure.wasBuilt() || failure.complaint == Complaint::FalseWarning,
                        .limit = check.speedLimit(),
                        .locale = localeOf(failure)};
    for (const QString& text : check.symptoms) {
        if (const auto symptom = patternForBundle(text, Role::Symptom);
            symptom && symptom->kind() != Pattern::Kind::Slow) {
            judgement.symptoms << narrowedSymptom(*symptom, failure, expect);
        }
    }
    if (failure.complaint != Complaint::TooSlow && !showsSymptom(Classifier(check).classify(failure))) {
        judgement.symptoms << symptomLike(failure, expect);
    }
    if (judgement.limit) {
        const QString& label = judgement.limit->label.text();
        judgement.measure =
            label.isEmpty() ? uR"(echo "${milliseconds}e-3")"_s : u"prints value "_s + shell::literal(label);
        judgement.tries = fewestTimedRuns;
    }
    return judgement;
}

Judgement Judgement::ofControl(const Check& check) const
{
    Judgement judgement = *this;
    judgement.correct = correctnessBy(check.expect, correct);
    judgement.limit = check.speedLimit();
    return judgement;
}

} // namespace faultline::tickets
