#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// Returns everything about a finding as JSON for the command line. Scripts depend on this output and on that of
/// `listJson`, so keys may be added but never renamed or given another meaning.
QString findingJson(const Finding& finding);

/// Returns a list of findings as JSON. `matrices` is either empty or has one matrix for each summary.
QString listJson(const QList<Summary>& summaries, const QList<Matrix>& matrices);

/// Returns what has changed in findings, each item with its finding's id, as JSON.
QString changesJson(const QList<std::pair<QString, NewsItem>>& changes);

} // namespace faultline
