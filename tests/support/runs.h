#pragma once

#include "models/domain/matrix/matrix.h"

namespace faultline::test {

/// From the form of a result row's `obs`: "RUN_FAIL rc=134\nbody".
Observation observed(const QString& text);

/// From "GCC 12.2.0, CPU".
CellKey cellKeyOf(const QString& label);

/// A run with an id and a job of its own.
Run runOf(const QString& cellKey, const QString& observation, const QString& env = "a");

/// "correct", or "unknown: not run".
QString stateOf(const Matrix& matrix, const QString& cellKey);

} // namespace faultline::test
