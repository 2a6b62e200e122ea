#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

/// Nests the statements from `fortranStatements`. A labelled `do` becomes a block with `end do`, an `if` statement
/// becomes a block with one child, and `contains` is left to the printer.
Nodes fortranTree(const Nodes& statements);

} // namespace faultline::outline
