#include "models/domain/matrix/tile.h"

namespace faultline {

Tile tileOf(const Cell& cell)
{
    switch (cell.state) {
    case CellState::FailsLike: return Tile::FailsLike;
    case CellState::FailsDifferently: return Tile::FailsDifferently;
    case CellState::Correct: return Tile::Correct;
    case CellState::Unknown: return cell.reason == reasons::notRun ? Tile::NotRun : Tile::Doubt;
    case CellState::NotApplicable: break;
    }
    return Tile::NotApplicable;
}

Tile weighedTileOf(const Cell& cell)
{
    if (cell.showsBug()) {
        return Tile::FailsLike;
    }
    return cell.state == CellState::Correct && !cell.isSoundPass() ? Tile::Doubt : tileOf(cell);
}

} // namespace faultline
