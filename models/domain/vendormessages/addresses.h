#pragma once

#include "models/domain/base/text.h"

namespace faultline {

inline const QString addressMark = u"<address>"_s;
inline const QString numberMark = u"<n>"_s;

/// Replaces addresses with `addressMark` and node numbers with `numberMark`. A number that may be a computed value
/// stays: two groups for one failure cost a glance, one group for two answers hides a bug.
QString withoutAddresses(const QString& message);

} // namespace faultline
