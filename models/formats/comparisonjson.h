#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

/// Returns the number of tests with each outcome, for each toolchain and target, as JSON for the command line.
QString totalsJson(const SuiteResults& results);
/// Returns each difference of a comparison as JSON for the command line.
QString comparisonJson(const Comparison& comparison);

} // namespace faultline
