#pragma once

#include "models/domain/matrix/cell.h"

namespace faultline {

/// A cell in miniature. The letters are stored.
enum class Tile : char {
    FailsLike = 'x',
    FailsDifferently = 'd',
    Correct = 'c',
    Doubt = '?',
    NotRun = '.',
    NotApplicable = '-'
};
Tile tileOf(const Cell& cell);
/// For where there is no room for counts and cautions: an intermittent failure fails, and an unsound pass is a doubt.
Tile weighedTileOf(const Cell& cell);

} // namespace faultline
