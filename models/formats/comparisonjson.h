#pragma once

#include "models/domain/compare/comparison.h"

namespace faultline {

/// Returns the number of tests with each outcome, for each toolchain and target, as JSON for the command line.
QString totalsJson(const SuiteResults& results);
/// Writes an entry for each pair of targets of a comparison, as JSON for the command line. It hands the text to `write`
/// in pieces of UTF-8, so that a million entries need no more memory than a few.
void writeComparisonJson(const Comparison& comparison, const std::function<void(QByteArrayView)>& write);

} // namespace faultline
