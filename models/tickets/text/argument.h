#pragma once

#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Returns the verdict that a ticket needs: illegal if the compiler should reject the program, and otherwise legal.
Legality legalityClaimedBy(const Check& check);

/// Lists the citations with their sections' titles and their quotes. Those that fail their check are left out.
Value citationsOf(const Finding& finding);
/// Returns the reason of a verdict that supports the ticket, or else the reasons that the program's author gives.
Value reasonOf(const Material& material);

/// Returns the title of the cited section, from the specification's PDF or from a short table of the most cited ones.
/// Where the table has only a section around it, the result is "in" and that section's title.
QString sectionTitleOf(const Citation& citation, const CitationCheck& check);

} // namespace faultline::tickets
