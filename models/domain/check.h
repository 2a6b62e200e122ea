#pragma once

#include "models/domain/pattern.h"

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
    int memoryMib = 32768; ///< For each step. A run that is stopped at this limit is void.
    /// Without a list, any run that matches a symptom reproduces. An empty list is a list.
    std::optional<QList<Affected>> affected;

    bool affectsInAnyMode(const Place& place) const;
    bool affects(const Place& place) const;
    /// The expectation and the symptoms, as one text.
    QString patterns() const { return (QStringList{expect} + symptoms).join(u'\n'); }
    bool operator==(const Check&) const = default;
};

Result<> validate(const Check& check);

enum class RunClass {
    NotApplicable,
    Harness,    ///< A void run, or one that never got to the compiler.
    Pass,       ///< The expectation matches.
    Reproduces, ///< A symptom matches.
    Other,
    Unchecked, ///< Exited 0, and there is no expectation to hold it against.
    TooSlow,   ///< A pattern gave up on its output. It may be a failure, so unlike a void run it keeps a cell unknown.
};
Words<RunClass> wordsOf(RunClass);

/// A check with its patterns compiled. A pattern that does not parse matches nothing.
class Classifier
{
public:
    explicit Classifier(const Check& check);

    RunClass classify(const Observation& observation) const;
    RunClass classify(const Run& run) const;
    /// False for a void run, and for one whose output was cut with other patterns in mind.
    bool canJudge(const Run& run) const;

private:
    QString m_patterns;
    std::optional<Pattern> m_expect;
    QList<Pattern> m_symptoms;
};

} // namespace faultline
