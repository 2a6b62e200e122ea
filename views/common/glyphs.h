#pragma once

#include "models/domain/finding/summary.h"

#include <QRectF>

class QPainter;
class QStyleOption;

/// A cell's look: a colour and a shape, either of which is enough. The shapes are drawn, so they need no font.
namespace faultline::glyphs {

enum class Mark {
    Runs,           ///< A dot: runs stand behind the cell, and not only a source's word.
    OneEnvironment, ///< A ring, in its place.
    Caution,        ///< A triangle, for the other cautions.
    Overruled,      ///< A folded corner.
};

/// Its tile and its marks.
void paintCell(QPainter& painter, const QRect& rect, const Cell& cell);
/// As an item of a table, with a frame if it is selected or has the focus.
void paintSelectable(QPainter& painter, const QStyleOption& item, const Cell& cell);
/// A `count`, such as "3/5", stands in place of the shape.
void paintTile(QPainter& painter, const QRectF& rect, Tile tile, const QString& count = {});
void paintMark(QPainter& painter, const QRectF& rect, Tile tile, Mark mark);
/// A whole matrix, too small for shapes: the darker a tile, the more it fails.
void paintMiniature(QPainter& painter, const QRect& rect, const Summary& summary);

} // namespace faultline::glyphs
