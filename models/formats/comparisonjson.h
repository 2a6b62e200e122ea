#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

QString totalsJson(const SuiteResults& results);
QString comparisonJson(const Comparison& comparison);

} // namespace faultline
