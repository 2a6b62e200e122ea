#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

QString totalsJson(const Results& results);
QString comparisonJson(const Comparison& comparison);

} // namespace faultline
