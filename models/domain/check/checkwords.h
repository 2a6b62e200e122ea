#pragma once

#include "models/domain/check/check.h"

namespace faultline {

/// Returns a clause that says what a pattern asks of a run, such as "the program exits 0 and prints “sum=10”".
QString patternInWords(const QString& text, Pattern::Role role);

/// Returns two sentences: when a run is correct, and when it shows the bug.
QString checkInWords(const Check& check, LastStep lastStep = LastStep::Run);

/// Returns what a correct run does, to show beside a failure. Where the check has the right output, that is all it is.
QString expectationInWords(const Check& check, LastStep lastStep);

/// Returns true if a correct compiler must refuse the program or warn about it.
bool expectsMessage(const Check& check);

/// Returns what a program that passes its check does, such as "runs correctly" or "compiles".
QString passingInWords(const Check& check, LastStep lastStep);

} // namespace faultline
