#include "views/common/glyphs.h"

#include "views/common/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace faultline::glyphs {
namespace {

struct Look {
    QColor fill;
    QColor ink;
};

Look lookOf(Glyph glyph)
{
    const Colors& colors = Theme::colors();
    switch (glyph) {
    case Glyph::FailsLike: return {colors.failureFill, Qt::white};
    case Glyph::FailsDifferently: return {colors.warningTint, colors.warning};
    case Glyph::Correct: return {colors.goodTint, colors.good};
    case Glyph::Doubt: return {colors.doubtTint, colors.doubt};
    case Glyph::NotRun: return {colors.window, colors.faint};
    case Glyph::NotApplicable: break;
    }
    return {Qt::transparent, colors.faint};
}

/// In a square from -1 to 1.
QPainterPath shapeOf(Glyph glyph)
{
    QPainterPath path;
    const auto stroke = [&](std::initializer_list<QPointF> points) { path.addPolygon(QPolygonF(QList(points))); };
    switch (glyph) {
    case Glyph::FailsLike:
        stroke({{-0.8, -0.8}, {0.8, 0.8}});
        stroke({{-0.8, 0.8}, {0.8, -0.8}});
        break;
    case Glyph::FailsDifferently:
        stroke({{-1, -0.4}, {1, -0.4}});
        stroke({{-1, 0.4}, {1, 0.4}});
        stroke({{0.45, -1}, {-0.45, 1}});
        break;
    case Glyph::Correct: stroke({{-0.95, 0.05}, {-0.3, 0.7}, {0.95, -0.7}}); break;
    case Glyph::Doubt:
        path.moveTo(-0.6, -0.5);
        path.cubicTo(-0.55, -1.25, 0.65, -1.25, 0.6, -0.5);
        path.cubicTo(0.55, -0.1, 0, -0.1, 0, 0.35);
        stroke({{0, 1}, {0, 1.05}});
        break;
    case Glyph::NotRun: path.addEllipse(QPointF(), 0.5, 0.5); break;
    case Glyph::NotApplicable: stroke({{-0.5, 0}, {0.5, 0}}); break;
    }
    return path;
}

void fill(QPainter& painter, const QPainterPath& path, const QColor& color)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(path, color);
}

} // namespace

Glyph of(const Cell& cell)
{
    switch (cell.state) {
    case CellState::FailsLike: return Glyph::FailsLike;
    case CellState::FailsDifferently: return Glyph::FailsDifferently;
    case CellState::Correct: return Glyph::Correct;
    case CellState::Unknown: return cell.reason == reasons::notRun ? Glyph::NotRun : Glyph::Doubt;
    case CellState::NotApplicable: break;
    }
    return Glyph::NotApplicable;
}

void paintTile(QPainter& painter, const QRectF& rect, Glyph glyph)
{
    const Look look = lookOf(glyph);
    QPainterPath tile;
    tile.addRoundedRect(rect, 3, 3);
    fill(painter, tile, look.fill);

    const qreal radius = std::min(rect.height(), rect.width()) * 0.22;
    const QTransform place = QTransform::fromTranslate(rect.center().x(), rect.center().y()).scale(radius, radius);
    const qreal width = glyph >= Glyph::NotRun ? 1.1 : std::max(1.3, radius * 0.34);
    painter.strokePath(place.map(shapeOf(glyph)), QPen(look.ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintMeasuredMark(QPainter& painter, const QRectF& tile, Glyph glyph)
{
    QPainterPath dot;
    dot.addEllipse(tile.bottomRight() - QPointF(5.5, 5.5), 2, 2);
    fill(painter, dot, lookOf(glyph).ink);
}

void paintOverruledMark(QPainter& painter, const QRectF& tile)
{
    QPainterPath corner;
    corner.addPolygon(QPolygonF({tile.topRight(), tile.topRight() - QPointF(8, 0), tile.topRight() + QPointF(0, 8)}));
    fill(painter, corner, Theme::colors().text);
}

void paintMiniature(QPainter& painter, const QRectF& rect, CellState state)
{
    const Colors& colors = Theme::colors();
    QPainterPath square;
    square.addRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 1.5, 1.5);
    QPainterPath inner;
    QColor color = colors.faint;
    if (state == CellState::FailsLike) {
        color = colors.failureFill;
        inner = square;
    } else if (state == CellState::FailsDifferently) {
        color = colors.warning;
        inner.addPolygon(QPolygonF({rect.bottomLeft(), rect.topRight(), rect.bottomRight()}));
    } else if (state == CellState::Correct) {
        color = colors.good;
    } else {
        inner.addEllipse(rect.center(), 1.2, 1.2);
        square.clear();
    }
    fill(painter, inner, color);
    painter.strokePath(square, QPen(color, 1));
}

} // namespace faultline::glyphs
