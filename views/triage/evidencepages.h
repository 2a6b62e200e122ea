#pragma once

#include "models/domain/finding/finding.h"
#include "views/common/textpane.h"

/// These functions build the text of the tabs under the matrix. `cell` is the selected cell, or null.
namespace faultline::evidence {

TextPane::Page messages(const Finding& finding, const Cell* cell);
TextPane::Page commands(const Finding& finding, const Cell* cell);
TextPane::Page overview(const Finding& finding);
/// Describes one run. `outcome` is shown after the heading.
TextPane::Page run(const Finding& finding, const Run& run, const QString& outcome);

} // namespace faultline::evidence
