#pragma once

#include "models/domain/comparison.h"

namespace faultline {

QString totalsJson(const Results& results);
QString comparisonJson(const Comparison& comparison);

} // namespace faultline
