#pragma once

#include "models/domain/check/check.h"

namespace faultline::reduction {

/// The failure that a reduction must keep.
class Failure
{
public:
    enum class Kind {
        Build,
        Message, ///< The build succeeds, but with a false warning, or without the message that is due.
        Ending,  ///< The program crashes, hangs or exits with an error.
        Answer,
    };

    Failure() = default;
    Failure(const Run& run, const Check& check);

    Kind kind() const { return m_kind; }
    bool hangs() const
    {
        return m_run.observation.stage == Stage::RunTimeout || m_run.observation.stage == Stage::CompileTimeout;
    }
    bool needsRun() const { return m_kind >= Kind::Ending; }
    const Run& original() const { return m_run; }
    /// Returns true if the run fails with the same telling line. For a wrong answer, it only says that there is an
    /// answer.
    bool isShownBy(const Run& run) const;

private:
    Kind m_kind = Kind::Build;
    Run m_run;
    Check m_check;
};

/// Returns true if the run has a sign of an illegal program that the original's lacks: a warning of what C forbids, or
/// bytes that are not text.
bool looksLessLegal(const Observation& seen, const Observation& original);

/// Returns true if both ended at the same stage, in the same way and with the same telling line.
bool endAlike(const Observation& one, const Observation& other);

} // namespace faultline::reduction
