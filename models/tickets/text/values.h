#pragma once

#include "models/domain/finding/finding.h"
#include "models/tickets/evidence/lead.h"
#include "models/tickets/evidence/scrubber.h"
#include "models/tickets/text/template.h"

namespace faultline::tickets {

/// Returns the values for a template's placeholders. Each comes from a run, a reported cell or the triager.
Values valuesOf(const Finding& finding, const Lead& lead, Scrubber& scrubber);

} // namespace faultline::tickets
