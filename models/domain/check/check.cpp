#include "models/domain/check/check.h"

#include "models/domain/check/excerpt.h"
#include "models/domain/vendormessages/diagnosis.h"

#include <array>

namespace faultline {
namespace {

bool isInstallOf(const Affected& entry, const CellKey& cellKey)
{
    return entry.toolchain == cellKey.toolchain && (entry.scope.isEmpty() || entry.scope.contains(cellKey.target));
}

/// Returns true if both patterns match overlapping text, as `out:correct` and `out:incorrect` do in "incorrect".
bool matchSameText(const Pattern& expect, const Pattern& symptom, const Observation& observation)
{
    const QString whole = observation.whole();
    const auto spanOf = [&](const Pattern& pattern) {
        const bool seesHead = pattern.kind() == Pattern::Kind::Regex || pattern.kind() == Pattern::Kind::Wrong;
        const qsizetype start = seesHead ? 0 : observation.head().size() + 1;
        return pattern.spanIn(whole.sliced(start)).transform([&](const auto& span) {
            return std::pair(start + span.first, start + span.first + span.second);
        });
    };
    const auto expected = expect.hasText() ? spanOf(expect) : std::nullopt;
    const auto shown = spanOf(symptom);
    return expected && shown && expected->first < shown->second && shown->first < expected->second;
}

} // namespace

bool Check::affectsInAnyMode(const CellKey& cellKey) const
{
    return !affected ||
           std::ranges::any_of(*affected, [&](const Affected& entry) { return isInstallOf(entry, cellKey); });
}

bool Check::affects(const CellKey& cellKey) const
{
    return !affected || std::ranges::any_of(*affected, [&](const Affected& entry) {
        return isInstallOf(entry, cellKey) && (entry.targets.isEmpty() || entry.targets.contains(cellKey.target));
    });
}

std::optional<SpeedLimit> Check::speedLimit() const
{
    for (const QString& text : symptoms) {
        if (text.startsWith(u"slow:")) {
            if (const Result<Pattern> symptom = Pattern::parse(text, Pattern::Role::Symptom)) {
                return symptom->speedLimit();
            }
        }
    }
    return std::nullopt;
}

Result<> validate(const Check& check)
{
    if (QStringList{u"out"_s, u"outre"_s, u"re"_s}.contains(check.expect.endsWith(u':') ? check.expect.chopped(1)
                                                                                        : check.expect)) {
        return fail(u"“%1” expects nothing, so any output would pass. Add the text, or write ok."_s.arg(check.expect));
    }
    if (!check.expect.isEmpty()) {
        if (const auto parsed = Pattern::parse(check.expect, Pattern::Role::Expectation); !parsed) {
            return fail(parsed);
        }
    }
    for (const QString& symptom : check.symptoms) {
        if (const auto parsed = Pattern::parse(symptom, Pattern::Role::Symptom); !parsed) {
            return fail(parsed);
        }
    }
    if (std::ranges::count_if(check.symptoms, [](const QString& text) { return text.startsWith(u"slow:"); }) > 1) {
        return fail(u"The rules can have only one slow: symptom."_s);
    }
    if (check.compileSeconds < 1 || check.runSeconds < 1) {
        return fail(u"A time limit is a whole number of seconds, 1 or more."_s);
    }
    if (check.memoryMib < 1) {
        return fail(u"The memory limit is a whole number of MiB, 1 or more."_s);
    }
    return {};
}

EnumNames<RunClass> enumNames(RunClass)
{
    static constexpr auto words = std::to_array<EnumName<RunClass>>({
        {RunClass::NotApplicable, u"NA", u"not applicable"},
        {RunClass::Harness, u"H", u"void"},
        {RunClass::Pass, u"P", u"passes"},
        {RunClass::Reproduces, u"R", u"shows the symptom"},
        {RunClass::Other, u"X", u"fails another way"},
        {RunClass::Unchecked, u"U", u"no check"},
        {RunClass::TooSlow, u"S", u"a pattern takes too long on its output"},
        {RunClass::Untimed, u"T", u"its speed is not decided"},
        {RunClass::Inconclusive, u"I", u"inconclusive"},
        {RunClass::ShowsBoth, u"B", u"shows the symptom, and meets the expectation too"},
        {RunClass::Ambiguous, u"A", u"matches both the expectation and a symptom"},
        {RunClass::Accidental, u"F", u"failed, but meets the expectation"},
        {RunClass::Ignored, u"D", u"passes, but the compiler ignored a directive"},
    });
    return words;
}

Classifier::Classifier(const Check& check) : m_patterns(check.patterns())
{
    if (auto expect = Pattern::parse(check.expect, Pattern::Role::Expectation)) {
        m_expect = *expect;
    }
    for (const QString& text : check.symptoms) {
        if (auto symptom = Pattern::parse(text, Pattern::Role::Symptom)) {
            m_symptoms << *symptom;
        }
    }
}

RunClass Classifier::classify(const Observation& observation) const
{
    if (observation.stage == Stage::NotApplicable) {
        return RunClass::NotApplicable;
    }
    if (observation.stage == Stage::HarnessError) {
        return RunClass::Harness;
    }
    using enum Pattern::Answer;
    if (const Pattern::Answer expected = m_expect ? m_expect->test(observation) : No; m_expect && expected != No) {
        return expected == Yes ? classifyExpected(*m_expect, observation) : RunClass::TooSlow;
    }
    static const Pattern exitedCleanly; // A default pattern is `ok`.
    const bool unchecked = !m_expect && exitedCleanly.matches(observation);
    RunClass otherwise = unchecked ? RunClass::Unchecked : RunClass::Other;
    for (const Pattern& symptom : m_symptoms) {
        const Pattern::Answer shown =
            (unchecked && symptom.needsExpectation()) || (!unchecked && symptom.kind() == Pattern::Kind::Slow)
                ? No // A wrong answer is not this bug, however slowly it comes.
                : symptom.test(observation);
        if (shown == Yes) {
            return RunClass::Reproduces;
        }
        if (shown == TooSlow) {
            otherwise = RunClass::TooSlow;
        }
    }
    return otherwise;
}

RunClass Classifier::classifyExpected(const Pattern& expect, const Observation& observation) const
{
    // A `re:` expectation that ignores the stage can be met by a program that then crashed, or by a compiler that
    // quotes the source.
    const bool metByAccident = expect.ignoresStage() && observation.stage != Stage::RunOk;
    RunClass runClass = metByAccident ? RunClass::Accidental : RunClass::Pass;
    const auto needsRun = [](const Pattern& symptom) {
        return symptom.kind() == Pattern::Kind::Crash || symptom.kind() == Pattern::Kind::RunHang ||
               symptom.kind() == Pattern::Kind::Prints;
    };
    // A program that was never started has not shown that it runs.
    if (observation.stage == Stage::RunOk && observation.lastStep != LastStep::Run && !m_symptoms.isEmpty() &&
        std::ranges::all_of(m_symptoms, needsRun)) {
        return RunClass::Unchecked;
    }
    for (const Pattern& symptom : m_symptoms) {
        // A program can be right and still draw a false warning, or be too slow.
        const bool isAboutSpeed = symptom.kind() == Pattern::Kind::Slow;
        if ((isAboutSpeed || symptom.kind() == Pattern::Kind::Warning) && symptom.matches(observation)) {
            return RunClass::Reproduces;
        }
        if (isAboutSpeed && observation.speed != Speed::Fast && runClass == RunClass::Pass) {
            runClass = RunClass::Untimed;
        }
        const Pattern::Answer shown =
            symptom.hasText() || metByAccident ? symptom.test(observation) : Pattern::Answer::No;
        if (shown == Pattern::Answer::Yes && symptom.hasText() && !matchSameText(expect, symptom, observation)) {
            return RunClass::ShowsBoth;
        }
        if (shown != Pattern::Answer::No) {
            runClass = RunClass::Ambiguous;
        }
    }
    return runClass;
}

RunClass Classifier::classify(const Run& run) const
{
    return classify(run, run.isVoid() ? RunClass::Harness : classify(run.observation));
}

RunClass Classifier::classify(const Run& run, RunClass ofOutput) const
{
    if (run.isVoid()) {
        return isInconclusive(run.voidCause) ? RunClass::Inconclusive : RunClass::Harness;
    }
    if (isCutForOthers(run)) {
        return RunClass::Inconclusive;
    }
    // A result row has no build log, and a very long one has lost its middle.
    const QString& buildLog = run.observation.buildLog;
    if (usesBuildLog() && run.observation.wasBuilt() && (run.isImported() || buildLog.contains(cutMark)) &&
        complaintAbout(run.observation).first != Complaint::FalseWarning) {
        return RunClass::Inconclusive;
    }
    // If the warning that a directive is ignored is what the check expects, it casts no doubt.
    const bool wasIgnored = ofOutput == RunClass::Pass && !buildLog.isEmpty() &&
                            (!m_expect || m_expect->kind() != Pattern::Kind::Warning) &&
                            !ignoredDirectiveIn(buildLog).isEmpty();
    return wasIgnored ? RunClass::Ignored : ofOutput;
}

bool Classifier::usesBuildLog() const
{
    return (m_expect && m_expect->kind() == Pattern::Kind::Warning) ||
           std::ranges::contains(m_symptoms, Pattern::Kind::Warning, &Pattern::kind);
}

std::pair<Complaint, QString> Classifier::complaintAbout(const Observation& observation) const
{
    const QString& log = observation.buildLog;
    for (const Pattern& symptom : m_symptoms) {
        if (symptom.kind() == Pattern::Kind::Warning && symptom.matches(observation)) {
            const auto span = symptom.spanIn(log);
            const qsizetype start = span ? log.first(span->first).lastIndexOf(u'\n') + 1 : 0;
            return {Complaint::FalseWarning,
                    span ? log.sliced(start).section(u'\n', 0, 0).trimmed() : firstWarningIn(log)};
        }
    }
    if (!m_expect || !observation.wasBuilt() || m_expect->matches(observation)) {
        return {};
    }
    switch (m_expect->kind()) {
    case Pattern::Kind::Warning: return {Complaint::MissingWarning, {}};
    case Pattern::Kind::Refused:
    case Pattern::Kind::Compile: return {Complaint::AcceptsInvalid, {}};
    default: return {};
    }
}

} // namespace faultline
