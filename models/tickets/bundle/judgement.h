#pragma once

#include "models/tickets/evidence/lead.h"

namespace faultline::tickets {

/// How a bundle's script tells the bug from a correct run. The conditions are as in `bashcondition`.
struct Judgement {
    QString correct;
    QStringList symptoms; ///< The bug shows if any of these conditions holds.
    QString unusable;     ///< No symptom counts if the output matches this, since the program could not get going.
    int tries = 1;
    bool repeatsBuild = false; ///< It is the compiler that fails only at times.
    QString measure;           ///< For a timing, this command prints the value of one run.
    /// A timing that has no limit is only measured, as the control that another is compared with.
    std::optional<SpeedLimit> limit;
    QString locale; ///< Compilers choose their quotation marks by the locale, and a pattern may hold them.

    /// Judges by the finding's check or, where that does not describe the lead's failure, by what was recorded of it.
    static Judgement of(const Finding& finding, const Lead& lead);
    /// Returns the same for a control, which has an expectation of its own and should not show the bug.
    Judgement ofControl(const Check& check) const;
};

/// Returns the lead's failing run as it was recorded, or as far as a page's message tells it.
Observation failureOf(const Finding& finding, const Lead& lead);

} // namespace faultline::tickets
