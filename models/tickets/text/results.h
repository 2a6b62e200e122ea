#pragma once

#include "models/tickets/text/material.h"
#include "models/tickets/text/value.h"

namespace faultline::tickets {

/// Lists what each release of the ticket's vendor does on each target.
Value ownResultsOf(const Material& material);
/// Does the same for the other vendors' compilers, whether they pass or fail.
Value otherResultsOf(const Material& material);
/// Shows the messages of the vendor's failing cells that differ from the lead's.
Value otherMessagesOf(const Material& material);
/// Names the newest release of each other family that runs the program correctly and never shows the bug.
QString witnessesInWords(const Material& material);
/// Says what the bug needs, from a study of it and from the same compiler's results on other targets.
QString dependenceOf(const Material& material);

} // namespace faultline::tickets
