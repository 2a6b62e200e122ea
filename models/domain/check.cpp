#include "models/domain/check.h"

#include <array>

namespace faultline {
namespace {

bool isInstallOf(const Affected& entry, const Place& place)
{
    return entry.toolchain == place.toolchain && (entry.scope.isEmpty() || entry.scope.contains(place.target));
}

} // namespace

bool Check::affectsInAnyMode(const Place& place) const
{
    return !affected ||
           std::ranges::any_of(*affected, [&](const Affected& entry) { return isInstallOf(entry, place); });
}

bool Check::affects(const Place& place) const
{
    return !affected || std::ranges::any_of(*affected, [&](const Affected& entry) {
        return isInstallOf(entry, place) && (entry.targets.isEmpty() || entry.targets.contains(place.target));
    });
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
    if (check.compileSeconds < 1 || check.runSeconds < 1) {
        return fail(u"A time limit is a whole number of seconds, 1 or more."_s);
    }
    if (check.memoryMib < 1) {
        return fail(u"The memory limit is a whole number of MiB, 1 or more."_s);
    }
    return {};
}

Words<RunClass> wordsOf(RunClass)
{
    static constexpr auto words = std::to_array<Word<RunClass>>({
        {RunClass::NotApplicable, u"NA", u"not applicable"},
        {RunClass::Harness, u"H", u"void"},
        {RunClass::Pass, u"P", u"passes"},
        {RunClass::Reproduces, u"R", u"shows the symptom"},
        {RunClass::Other, u"X", u"fails another way"},
        {RunClass::Unchecked, u"U", u"no check"},
        {RunClass::TooSlow, u"S", u"a pattern takes too long on its output"},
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
    if (const Pattern::Answer expected = m_expect ? m_expect->test(observation) : No; expected != No) {
        return expected == Yes ? RunClass::Pass : RunClass::TooSlow;
    }
    static const Pattern exitedCleanly; // `ok`
    const bool unchecked = !m_expect && exitedCleanly.matches(observation);
    RunClass otherwise = unchecked ? RunClass::Unchecked : RunClass::Other;
    for (const Pattern& symptom : m_symptoms) {
        const Pattern::Answer shown = unchecked && symptom.needsExpectation() ? No : symptom.test(observation);
        if (shown == Yes) {
            return RunClass::Reproduces;
        }
        otherwise = shown == TooSlow ? RunClass::TooSlow : otherwise;
    }
    return otherwise;
}

RunClass Classifier::classify(const Run& run) const
{
    return canJudge(run) ? classify(run.observation) : RunClass::Harness;
}

bool Classifier::canJudge(const Run& run) const
{
    return run.voidText.isEmpty() && (run.cutFor.isEmpty() || run.cutFor == m_patterns);
}

} // namespace faultline
