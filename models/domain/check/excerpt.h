#pragma once

#include "models/domain/check/check.h"

namespace faultline {

/// Output up to this size is kept whole.
constexpr qsizetype wholeOutputBytes = qsizetype(256) * 1024;

/// Longer text by its two ends.
QByteArray endsOf(const QByteArray& output);

/// Cuts a long output down to its ends and to what the check matches in it. The output stays whole if the check would
/// judge the rest otherwise.
void cutOutput(Run& run, const Check& check);

} // namespace faultline
