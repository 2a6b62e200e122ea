#pragma once

#include "models/tickets/evidence/authornotes.h"
#include "models/tickets/evidence/shownprogram.h"

namespace faultline::tickets {

/// All that the sections of one ticket are written from.
struct Material {
    const Finding& finding;
    const Lead& lead;
    const ShownProgram& shown;
    Scrubber& scrubber;
    AuthorNotes notes;
    std::optional<Diagnosis> diagnosis; ///< This says how the lead's cell fails, if that can be told.

    const Cell& cell() const { return *lead.cell; }
    const Toolchain& toolchain() const { return lead.cell->cellKey.toolchain; }
    bool failsAs(FailureClass kind) const { return diagnosis && diagnosis->kind == kind; }
    /// Returns what the triager or the source wrote, ready for the ticket. It is empty if it is about another vendor.
    QString ownWords(const QString& text) const
    {
        return isAboutOtherVendor(text, finding, lead.vendor()) ? QString() : shown.prose(text);
    }
};

} // namespace faultline::tickets
