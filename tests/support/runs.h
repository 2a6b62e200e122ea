#pragma once

#include "models/domain/matrix/matrix.h"

namespace faultline::test {

/// Parses text in the form of a result row's `obs`, such as "RUN_FAIL rc=134\nbody".
Observation observed(const QString& text);

/// Parses a label such as "GCC 12.2.0, CPU".
CellKey cellKeyOf(const QString& label);

/// Returns a run with an id and a job of its own.
Run runOf(const QString& cellKey, const QString& observation, const QString& env = "a");

/// Returns a text such as "correct" or "unknown: not run".
QString stateOf(const Matrix& matrix, const QString& cellKey);

} // namespace faultline::test
