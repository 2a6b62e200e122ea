#pragma once

#include "models/domain/finding/summary.h"

/// The command line's JSON. Scripts depend on it: keys may be added, and never renamed or given another meaning.
namespace faultline {

QString findingJson(const Finding& finding);

/// `matrices` is empty, or has one for each summary.
QString listJson(const QList<Summary>& summaries, const QList<Matrix>& matrices);

} // namespace faultline
