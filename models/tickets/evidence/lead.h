#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/vendormessages/diagnosis.h"

namespace faultline::tickets {

/// Narrows the cells that a ticket may be about. A part that is empty fits any cell.
struct CellChoice {
    QString toolchain; ///< This is a toolchain's label or a family.
    QString target;

    bool fits(const CellKey& cellKey) const;
};

/// The cell that a ticket is about.
struct Lead {
    Tracker tracker = Tracker::Gcc;
    const Cell* cell = nullptr;
    const Run* run = nullptr; ///< This is null if the cell is only reported and was not run.
    QString commands;         ///< These are as they were recorded. The ticket shows `Bundle::commands`.
    bool isOnDevice = false;

    /// Chooses the lead, which points into `finding`. Among the chosen cells of the newest failing release, it prefers
    /// one on a device, then one with commands, then the best confirmed.
    static Result<Lead> of(const Finding& finding, Tracker tracker, const CellChoice& choice = {});

    /// Returns the vendor of the cell's compiler, who need not be the tracker's owner.
    Vendor vendor() const { return vendorOf(cell->cellKey.toolchain.family).value_or(ownerOf(tracker)); }
};

/// Returns the cells that show the bug and are of interest to this tracker, in the matrix's order. LLVM also takes
/// crashes of the compilers that are built on it.
QList<const Cell*> reportableCells(const Finding& finding, Tracker tracker);

/// Returns the tracker that the triager has already written for, or else the one that suits the finding best.
std::optional<Tracker> likeliestTracker(const Finding& finding);

/// Says how a failing cell fails. A page's cell has only a message, from which the kind cannot always be told.
std::optional<Diagnosis> diagnosisOf(const Finding& finding, const Cell& cell);

/// Returns true if the text names a compiler that this vendor has nothing to do with.
bool namesOtherVendor(const QString& text, Vendor vendor);

/// Returns true if the text seems to describe another vendor's failure: it does not name this vendor's compiler, and
/// names one that is not known to pass.
bool isAboutOtherVendor(const QString& text, const Finding& finding, Vendor vendor);

/// Returns a reported cell's message with the line ends that a page has lost.
QString messageLinesOf(const Cell& cell);

/// Returns the controls that have passed in the lead's cell.
QList<Control> passingControls(const Finding& finding, const Lead& lead);

} // namespace faultline::tickets
