#pragma once

#include "models/domain/finding/finding.h"
#include "models/tickets/scrubber.h"
#include "models/tickets/template.h"

namespace faultline::tickets {

/// The cell that a ticket is about. It is in the vendor's newest failing release, and a cell with recorded commands is
/// preferred.
struct Lead {
    Vendor vendor = Vendor::Gcc;
    const Cell* cell = nullptr;
    const Run* run = nullptr; ///< This is null if the cell is only reported and was not run.
    QString commands;

    /// Chooses the lead, which points into `finding`. Returns an error if none of the vendor's compilers shows the
    /// finding.
    static Result<Lead> of(const Finding& finding, Vendor vendor);
};

/// Returns the values for a template's placeholders. Each comes from a run, a reported cell or the triager.
Values valuesOf(const Finding& finding, const Lead& lead, Scrubber& scrubber);

/// Returns the controls that have passed in the lead's cell.
QList<Control> passingControls(const Finding& finding, const Lead& lead);

} // namespace faultline::tickets
