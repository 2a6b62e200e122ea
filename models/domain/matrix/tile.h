#pragma once

#include "models/domain/matrix/cell.h"

namespace faultline {

/// A cell's state reduced to one letter, for compact displays. Workspaces store these letters.
enum class Tile : char {
    FailsLike = 'x',
    FailsDifferently = 'd',
    Correct = 'c',
    Doubt = '?',
    NotRun = '.',
    NotApplicable = '-'
};
Tile tileOf(const Cell& cell);
/// Returns the tile for a display with no room for counts and cautions. An intermittent failure counts as a failure,
/// and an unsound pass as a doubt.
Tile weighedTileOf(const Cell& cell);

} // namespace faultline
