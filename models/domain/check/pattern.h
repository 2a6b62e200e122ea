#pragma once

#include "models/domain/base/boundedregex.h"
#include "models/domain/run/run.h"

namespace faultline {

/// A test of how a run ended and what it printed, such as `out:check=pass` or `crash:`. docs/rules.md lists the kinds.
class Pattern
{
public:
    enum class Role { Expectation, Symptom };
    enum class Kind { Compile, Hang, RunHang, Crash, Out, OutRegex, Ok, Regex, Wrong };

    static Result<Pattern> parse(const QString& text, Role role);

    enum class Answer { No, Yes, TooSlow };
    Answer test(const Observation& observation) const;
    bool matches(const Observation& observation) const { return test(observation) == Answer::Yes; }
    /// Returns the start and length of the first match of the pattern's text, or nothing if it finds none.
    std::optional<std::pair<qsizetype, qsizetype>> spanIn(const QString& body) const;
    Kind kind() const { return m_kind; }
    const QString& argument() const { return m_argument; }
    /// Returns false for a pattern that asks only for a stage, such as `crash:` or `compile:.`.
    bool hasText() const { return !m_argument.isEmpty() && (m_kind == Kind::Out || m_argument != u"."); }
    /// Returns true for a `re:` pattern that does not mention `Observation::head`, and so matches however a run ended.
    bool ignoresStage() const;
    /// Returns true for a bare `wrong`, which means only "not what was expected".
    bool needsExpectation() const { return m_kind == Kind::Wrong && m_argument.isEmpty(); }

private:
    Kind m_kind = Kind::Ok;
    QString m_argument;
    BoundedRegex m_regex;
};

} // namespace faultline
