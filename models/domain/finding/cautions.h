#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Adds the cautions that take more than one cell's runs to see, and notes each cell's flags. It needs the matrix.
void addFindingCautions(DerivedFinding& finding);

} // namespace faultline
