#pragma once

#include "models/domain/base/boundedregex.h"
#include "models/domain/check/printedtext.h"
#include "models/domain/run/run.h"

namespace faultline {

/// The limit of a `slow:` symptom, such as "time > 2.5" or "GB/s < 0.5 x control".
struct SpeedLimit {
    PrintedText label; ///< The program prints the value after this. Without a label, the value is the run's seconds.
    bool largerIsSlower = true;
    double bound = 0;
    bool isRelative = false; ///< The bound is a multiple of the control's value.
};

/// A test of how a run ended and what it printed, such as `out:check=pass` or `crash:`. docs/rules.md lists the kinds.
class Pattern
{
public:
    enum class Role { Expectation, Symptom };
    enum class Kind {
        Compile,
        Hang,
        RunHang,
        Crash,
        Out,
        OutRegex,
        Ok,
        Regex,
        Wrong,
        Warning,
        Built,
        Refused,
        Prints,
        PrintsOnly,
        Slow,
    };

    static Result<Pattern> parse(const QString& text, Role role);

    enum class Answer { No, Yes, TooSlow };
    Answer test(const Observation& observation) const;
    bool matches(const Observation& observation) const { return test(observation) == Answer::Yes; }
    /// Returns the start and length of the first match of the pattern's text, or nothing if it finds none.
    std::optional<std::pair<qsizetype, qsizetype>> spanIn(const QString& body) const;
    Role role() const { return m_role; }
    Kind kind() const { return m_kind; }
    const QString& argument() const { return m_argument; }
    /// Returns false for a pattern that asks only for a stage, such as `crash:` or `compile:.`.
    bool hasText() const
    {
        return !m_argument.isEmpty() && m_kind != Kind::Slow && (m_kind == Kind::Out || m_argument != u".");
    }
    /// Returns the text of a `prints:` or `prints-only:` pattern.
    const PrintedText& printed() const { return m_printed; }
    /// Returns the limit of a `slow:` pattern.
    const SpeedLimit& speedLimit() const { return m_speedLimit; }
    /// Returns true for a `re:` pattern that does not mention `Observation::head`, and so matches however a run ended.
    bool ignoresStage() const;
    /// Returns true for a bare `wrong`, which means only "not what was expected".
    bool needsExpectation() const { return m_kind == Kind::Wrong && m_argument.isEmpty(); }

private:
    /// Reads the text after the colon. The error is a clause that says what is wrong with it.
    Result<> readArgument();
    bool isPrintedBy(const Observation& observation) const;

    Role m_role = Role::Expectation;
    PrintedText m_printed;
    SpeedLimit m_speedLimit;
    Kind m_kind = Kind::Ok;
    QString m_argument;
    BoundedRegex m_regex;
};

} // namespace faultline
