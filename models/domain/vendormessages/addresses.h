#pragma once

#include "models/domain/base/text.h"

namespace faultline {

inline const QString addressMark = u"<address>"_s;
inline const QString numberMark = u"<n>"_s;

/// Replaces addresses with `addressMark` and node numbers with `numberMark`. A number that may be a computed value is
/// kept: showing one failure as two groups is harmless, but merging two wrong answers would hide a bug.
QString withoutAddresses(const QString& message);

} // namespace faultline
