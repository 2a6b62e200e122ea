#pragma once

#include "models/domain/outline/preprocess.h"

namespace faultline::outline {

/// Divides C or C++ into nested statements. A node's code ends before its opening brace.
Nodes cTree(const QList<SourceLine>& lines);

} // namespace faultline::outline
