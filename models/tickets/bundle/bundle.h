#pragma once

#include "models/tickets/evidence/shortfall.h"
#include "models/tickets/evidence/shownprogram.h"

namespace faultline::tickets {

/// What is attached to a ticket, so that the vendor can see the bug without Faultline.
struct Bundle {
    QList<SourceFile> files; ///< These are the sources, controls, logs and run.sh, named by their paths in the bundle.
    QString commands;        ///< The ticket shows these. They are scrubbed, and carry the variables of the run.
    QString description;     ///< These sentences tell the ticket's reader what is attached and how to run it.
    QList<Shortfall> shortfalls;
};

Bundle bundleOf(const Finding& finding, const Lead& lead, const ShownProgram& shown, Scrubber& scrubber);

} // namespace faultline::tickets
