#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Returns the places where the text suggests that a variable is read without a value, or that threads race for one.
/// Many are false alarms, since this goes by names alone. What counts is that a change must add none.
Names hazardsOf(const Outline& outline, bool isRun);

QString undefinedHazard(const QString& variable);

} // namespace faultline::shrinking
