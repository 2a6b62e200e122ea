#pragma once

#include "models/domain/finding/finding.h"
#include "models/tickets/scrubber.h"
#include "models/tickets/template.h"

namespace faultline::tickets {

/// The cell that a vendor's ticket is about: in its newest failing release, and with commands if one has them.
struct Lead {
    Vendor vendor = Vendor::Gcc;
    const Cell* cell = nullptr;
    const Run* run = nullptr; ///< Null for a cell that is only reported.
    QString commands;

    /// It points into `finding`. It is an error that none of the vendor's compilers shows the finding.
    static Result<Lead> of(const Finding& finding, Vendor vendor);
};

/// Each comes from a run, a reported cell or the triager.
Values valuesOf(const Finding& finding, const Lead& lead, Scrubber& scrubber);

/// The controls that have passed in the lead's cell.
QList<Control> passingControls(const Finding& finding, const Lead& lead);

} // namespace faultline::tickets
