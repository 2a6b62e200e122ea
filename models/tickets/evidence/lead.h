#pragma once

#include "models/domain/finding/finding.h"

namespace faultline::tickets {

/// The cell that a ticket is about.
struct Lead {
    Tracker tracker = Tracker::Gcc;
    const Cell* cell = nullptr;
    const Run* run = nullptr; ///< This is null if the cell is only reported and was not run.
    QString commands;         ///< These are as they were recorded. See `commandsOf`.

    /// Chooses the lead, which points into `finding`. Returns an error if none of the tracker's compilers shows the
    /// finding.
    static Result<Lead> of(const Finding& finding, Tracker tracker);

    /// Returns the vendor of the cell's compiler, who need not be the tracker's owner.
    Vendor vendor() const { return vendorOf(cell->cellKey.toolchain.family).value_or(ownerOf(tracker)); }
};

/// Returns the controls that have passed in the lead's cell.
QList<Control> passingControls(const Finding& finding, const Lead& lead);

} // namespace faultline::tickets
