#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Adds the cautions that depend on more than one cell's runs, and records each cell's flags. The matrix must already
/// be built.
void addFindingCautions(DerivedFinding& finding);

} // namespace faultline
