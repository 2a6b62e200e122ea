#pragma once

#include "models/domain/finding/finding.h"
#include "views/common/textpane.h"

/// What the tabs under the matrix say. `cell` is the selected one, or null.
namespace faultline::evidence {

TextPane::Page messages(const Finding& finding, const Cell* cell);
TextPane::Page commands(const Finding& finding, const Cell* cell);
TextPane::Page overview(const Finding& finding);
/// `outcome` follows its heading.
TextPane::Page run(const Finding& finding, const Run& run, const QString& outcome);

} // namespace faultline::evidence
