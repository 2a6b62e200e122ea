#pragma once

#include "models/domain/finding/summary.h"

/// Findings as text for people. Scripts use the JSON instead.
namespace faultline::cli {

/// `matrices` is empty, or has one for each summary.
QString listText(const QList<Summary>& summaries, const QList<Matrix>& matrices);
QString findingText(const Finding& finding);

} // namespace faultline::cli
