#pragma once

#include "models/tickets/bundle/bundle.h"

namespace faultline::tickets {

/// Returns the hash of a bundle's programs and scripts. It ignores which private folder has got which variable, since
/// that can depend on the ticket's words.
QString hashOfBundle(const QList<SourceFile>& files);

/// Returns the latest test of the bundle with this hash that was not cut short, or null.
const Run* latestTestOf(const Finding& finding, const QString& hash);

Proof proofOf(const Finding& finding, const TestOrder& order);

} // namespace faultline::tickets
