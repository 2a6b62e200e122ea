#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

/// Returns the variables that a `common` statement puts into this block.
QStringList membersOfBlock(const Node& statement, const QString& block);

/// Returns the common blocks that a directive lists, as `threadprivate(/a/)` does.
QStringList blocksListedBy(const Node& directive);

/// Returns the outline with each such block replaced by its variables, so that checks which go by names see them. Only
/// the `common` statements that `declaring` still has are used.
Outline withBlocksSpeltOut(const Outline& outline, const Outline& declaring);

} // namespace faultline::outline
