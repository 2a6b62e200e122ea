#pragma once

#include "models/tickets/evidence/lead.h"
#include "models/tickets/evidence/scrubber.h"

namespace faultline::tickets {

/// The program as the vendor gets it, in the ticket and in the bundle alike.
class ShownProgram
{
public:
    /// `finding` and `scrubber` must outlive this object.
    ShownProgram(const Finding& finding, Scrubber& scrubber);

    /// Returns a file of the program or of a control. Only comments are removed or scrubbed, and data is never touched.
    SourceFile file(const SourceFile& original) const;
    /// Returns what a compiler or the program printed in a cell, scrubbed, and with line numbers that fit `file`.
    QString output(const QString& printed, const Cell& cell) const;

private:
    const Finding& m_finding;
    Scrubber& m_scrubber;
};

} // namespace faultline::tickets
