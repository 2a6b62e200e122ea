#pragma once

#include "models/domain/finding/summary.h"

/// Formats findings as text for people. Scripts use the JSON instead.
namespace faultline::cli {

/// `matrices` is either empty or has one matrix for each summary.
QString listText(const QList<Summary>& summaries, const QList<Matrix>& matrices);
QString findingText(const Finding& finding);

} // namespace faultline::cli
