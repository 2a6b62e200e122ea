#pragma once

#include "models/domain/finding/finding.h"
#include "views/common/textpane.h"

namespace faultline {

/// Lists the triager's edits and what imports, reruns and colleagues have changed, the newest first.
TextPane::Page historyPageOf(const Finding& finding);

} // namespace faultline
