#pragma once

#include "models/domain/check/pattern.h"

namespace faultline {

/// A toolchain on which the finding is claimed to fail.
struct Affected {
    Toolchain toolchain;
    QStringList targets; ///< Those of the modes that are claimed. Empty for all.
    QStringList scope;   ///< Where several installs share a row: the targets of the one that is meant.

    bool operator==(const Affected&) const = default;
};

/// How to tell a correct run, and this finding's failure, from anything else.
struct Check {
    QString expect;       ///< Empty until the source or the triager gives one. Until then no run is correct.
    QStringList symptoms; ///< Any one suffices.
    int compileSeconds = 300;
    int runSeconds = 120;
    int memoryMib = 32768; ///< For each step. A run that is stopped at this limit is inconclusive.
    /// Without a list, any run that matches a symptom reproduces. An empty list is a list.
    std::optional<QList<Affected>> affected;

    bool affectsInAnyMode(const CellKey& cellKey) const;
    bool affects(const CellKey& cellKey) const;
    /// The expectation and the symptoms, as one text.
    QString patterns() const { return (QStringList{expect} + symptoms).join(u'\n'); }
    bool operator==(const Check&) const = default;
};

Result<> validate(const Check& check);

enum class RunClass {
    NotApplicable,
    Harness,    ///< The machine failed, or the triager has set the run aside.
    Pass,       ///< The expectation matches, and nothing speaks against it.
    Reproduces, ///< A symptom matches, and the expectation does not.
    Other,
    Unchecked,    ///< Exited 0, and there is no expectation to hold it against.
    TooSlow,      ///< A pattern gave up on its output.
    Inconclusive, ///< The program ran away, or the output that would decide is no longer there.
    ShowsBoth,    ///< The expectation matches, and a symptom's own text stands elsewhere in the output.
    Ambiguous,    ///< The expectation and a symptom match, and the check cannot say which to believe.
    Accidental,   ///< The run failed, and meets an expectation that says nothing of how a run ends.
    Ignored,      ///< It would pass, but the compiler said that it ignored a directive.
};
EnumNames<RunClass> enumNames(RunClass);

inline bool showsSymptom(RunClass runClass)
{
    return runClass == RunClass::Reproduces || runClass == RunClass::ShowsBoth;
}

inline bool meetsExpectation(RunClass runClass)
{
    return runClass == RunClass::Pass || runClass >= RunClass::ShowsBoth;
}

/// A check with its patterns compiled. A pattern that does not parse matches nothing.
class Classifier
{
public:
    explicit Classifier(const Check& check);

    RunClass classify(const Observation& observation) const;
    RunClass classify(const Run& run) const;
    /// `ofOutput` is what `classify` gives for the run's observation.
    RunClass classify(const Run& run, RunClass ofOutput) const;
    /// Returns true if the run's output was cut with other patterns in mind.
    bool isCutForOthers(const Run& run) const { return !run.cutFor.isEmpty() && run.cutFor != m_patterns; }

private:
    RunClass classifyExpected(const Pattern& expect, const Observation& observation) const;

    QString m_patterns;
    std::optional<Pattern> m_expect;
    QList<Pattern> m_symptoms;
};

} // namespace faultline
