#pragma once

#include "models/domain/cell.h"

#include <QRectF>

class QPainter;

/// A cell's look: a colour and a shape, either of which is enough. The shapes are drawn, so they need no font.
namespace faultline::glyphs {

enum class Glyph { FailsLike, FailsDifferently, Correct, Doubt, NotRun, NotApplicable };

Glyph of(const Cell& cell);

void paintTile(QPainter& painter, const QRectF& rect, Glyph glyph);
/// The dot in a tile's corner that says: runs in this workspace stand behind it.
void paintMeasuredMark(QPainter& painter, const QRectF& tile, Glyph glyph);
/// The folded corner that says: the triager has retired evidence here.
void paintOverruledMark(QPainter& painter, const QRectF& tile);
/// A tile too small for a glyph. Its fill tells the states apart: full, half, hollow, a dot.
void paintMiniature(QPainter& painter, const QRectF& rect, CellState state);

} // namespace faultline::glyphs
