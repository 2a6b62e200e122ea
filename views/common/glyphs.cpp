#include "views/common/glyphs.h"

#include "views/common/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QPixmapCache>
#include <QStyleOption>

namespace faultline::glyphs {
namespace {

struct Look {
    QColor fill;
    QColor ink;
};

Look lookOf(Tile tile)
{
    const Colors& colors = Theme::colors();
    switch (tile) {
    case Tile::FailsLike: return {colors.failureFill, Qt::white};
    case Tile::FailsDifferently: return {colors.otherFailureTint, colors.failure};
    case Tile::Correct: return {colors.goodTint, colors.good};
    case Tile::Doubt: return {colors.doubtTint, colors.doubt};
    case Tile::NotRun: return {colors.window, colors.faint};
    case Tile::NotApplicable: break;
    }
    return {Qt::transparent, colors.faint};
}

QColor miniatureColorOf(Tile tile)
{
    const Colors& colors = Theme::colors();
    const auto faded = [](QColor color, float alpha) {
        color.setAlphaF(alpha);
        return color;
    };
    switch (tile) {
    case Tile::FailsLike: return colors.failureFill;
    case Tile::FailsDifferently: return colors.otherFailureFill;
    case Tile::Correct: return faded(colors.good, 0.35F);
    case Tile::Doubt: return faded(colors.doubt, 0.7F);
    case Tile::NotRun: return faded(colors.faint, 0.4F);
    case Tile::NotApplicable: break;
    }
    return faded(colors.faint, 0.12F);
}

/// Returns the tile's shape, within a square from -1 to 1.
QPainterPath shapeOf(Tile tile)
{
    QPainterPath path;
    const auto stroke = [&](std::initializer_list<QPointF> points) { path.addPolygon(QPolygonF(QList(points))); };
    switch (tile) {
    case Tile::FailsLike:
        stroke({{-0.8, -0.8}, {0.8, 0.8}});
        stroke({{-0.8, 0.8}, {0.8, -0.8}});
        break;
    case Tile::FailsDifferently:
        stroke({{-1, -0.4}, {1, -0.4}});
        stroke({{-1, 0.4}, {1, 0.4}});
        stroke({{0.45, -1}, {-0.45, 1}});
        break;
    case Tile::Correct: stroke({{-0.95, 0.05}, {-0.3, 0.7}, {0.95, -0.7}}); break;
    case Tile::Doubt:
        path.moveTo(-0.6, -0.5);
        path.cubicTo(-0.55, -1.25, 0.65, -1.25, 0.6, -0.5);
        path.cubicTo(0.55, -0.1, 0, -0.1, 0, 0.35);
        stroke({{0, 1}, {0, 1.05}});
        break;
    case Tile::NotRun: break; // The tile is empty, like a box that has yet to be filled in.
    case Tile::NotApplicable: stroke({{-0.5, 0}, {0.5, 0}}); break;
    }
    return path;
}

void fill(QPainter& painter, const QPainterPath& path, const QColor& color)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(path, color);
}

QList<Mark> marksOf(const Cell& cell)
{
    QList<Mark> marks;
    const qsizetype alone = cell.cautions.count(Caution::OneEnvironment);
    if (alone > 0) {
        marks << Mark::OneEnvironment;
    } else if (cell.runs > 0 && cell.basis != Basis::ReportedCell) {
        marks << Mark::Runs;
    }
    if (cell.cautions.size() > alone) {
        marks << Mark::Caution;
    }
    if (cell.lastStep() != LastStep::Run) {
        marks << Mark::BuildOnly;
    }
    if (cell.overruled) {
        marks << Mark::Overruled;
    }
    return marks;
}

} // namespace

void paintCell(QPainter& painter, const QRect& rect, const Cell& cell)
{
    const Tile tile = cell.failsAtTimes && cell.isIntermittent() ? Tile::FailsLike : tileOf(cell);
    const QList<Mark> marks = marksOf(cell);
    const QString count = cell.state == CellState::Unknown && cell.isIntermittent()
                              ? u"%1/%2"_s.arg(cell.reproducing).arg(cell.runs)
                              : QString();
    const qreal ratio = painter.device()->devicePixelRatio();
    const QString key =
        u"cell "_s + QString::number(qHashMulti(0, tile, marks, count, rect.size(), ratio, Theme::colors().base.rgb()));
    QPixmap picture;
    if (!QPixmapCache::find(key, &picture)) {
        picture = QPixmap(rect.size() * ratio);
        picture.setDevicePixelRatio(ratio);
        picture.fill(Qt::transparent);
        QPainter into(&picture);
        paintTile(into, QRect(QPoint(), rect.size()), tile, count);
        for (const Mark mark : marks) {
            paintMark(into, QRect(QPoint(), rect.size()), tile, mark);
        }
        into.end();
        QPixmapCache::insert(key, picture);
    }
    painter.drawPixmap(rect.topLeft(), picture);
}

void paintSelectable(QPainter& painter, const QStyleOption& item, const Cell& cell)
{
    const bool selected = item.state.testFlag(QStyle::State_Selected);
    const bool focused = item.state.testFlag(QStyle::State_HasFocus);
    const int inset = selected ? 4 : 2;
    paintCell(painter, item.rect.adjusted(inset, inset, -inset, -inset), cell);
    painter.setRenderHint(QPainter::Antialiasing);
    if (selected || focused) {
        painter.setPen(QPen(focused ? Theme::colors().text : Theme::colors().accent, selected ? 2 : 1));
        painter.drawRoundedRect(QRectF(item.rect).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4);
    }
}

void paintTile(QPainter& painter, const QRectF& rect, Tile tile, const QString& count)
{
    const Look look = lookOf(tile);
    QPainterPath shape;
    shape.addRoundedRect(tile == Tile::NotRun ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, 3, 3);
    fill(painter, shape, look.fill);
    if (tile == Tile::NotRun) {
        painter.strokePath(shape, QPen(Theme::colors().line, 1));
    }
    if (!count.isEmpty()) {
        painter.setPen(look.ink);
        painter.setFont(Theme::bolder(Theme::smaller(painter.font())));
        painter.drawText(rect, Qt::AlignCenter, count);
        return;
    }

    const qreal radius = std::min(rect.height(), rect.width()) * 0.22;
    const QTransform toTile = QTransform::fromTranslate(rect.center().x(), rect.center().y()).scale(radius, radius);
    const qreal width = tile == Tile::NotApplicable ? 1.1 : std::max(1.3, radius * 0.34);
    painter.strokePath(toTile.map(shapeOf(tile)), QPen(look.ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintMark(QPainter& painter, const QRectF& rect, Tile tile, Mark mark)
{
    const QColor ink = lookOf(tile).ink;
    const QPointF dot = rect.bottomRight() - QPointF(5.5, 5.5);
    const QPointF apex = rect.topLeft() + QPointF(7.5, 2.5);
    QPainterPath path;
    switch (mark) {
    case Mark::Runs: path.addEllipse(dot, 2, 2); break;
    case Mark::OneEnvironment:
        path.addEllipse(dot, 3.2, 3.2);
        path.addEllipse(dot, 2, 2);
        break;
    case Mark::Caution:
        path.addPolygon(QPolygonF({apex, apex + QPointF(5.5, 10), apex + QPointF(-5.5, 10)}));
        path.addRect(apex.x() - 0.7, apex.y() + 3.4, 1.4, 3.4);
        path.addRect(apex.x() - 0.7, apex.y() + 7.6, 1.4, 1.4);
        break;
    case Mark::BuildOnly:
        path.addRect(rect.left() + 3, rect.bottom() - 9, 6, 6);
        path.addRect(rect.left() + 4.2, rect.bottom() - 7.8, 3.6, 3.6);
        break;
    case Mark::Overruled:
        path.addPolygon(QPolygonF({rect.topRight(), rect.topRight() - QPointF(8, 0), rect.topRight() + QPointF(0, 8)}));
    }
    const Colors& colors = Theme::colors();
    const bool warns = mark == Mark::Caution && tile != Tile::FailsLike;
    fill(painter, path, mark == Mark::Overruled ? colors.text : warns ? colors.warning : ink);
}

void paintMiniature(QPainter& painter, const QRect& rect, const Summary& summary)
{
    static constexpr qreal largestStep = 7;
    if (summary.columns == 0 || summary.tiles.isEmpty()) {
        return;
    }
    // Tiles are whole pixels in size while they fit. Otherwise they shrink, so that no failure is cut off.
    const auto stepOf = [](int length, qsizetype count) {
        const qreal step = std::min(largestStep, length / qreal(count));
        return step < 3 ? step : std::floor(step);
    };
    const qsizetype rows = summary.tiles.size() / summary.columns;
    const QSizeF step(stepOf(rect.width(), summary.columns), stepOf(rect.height(), rows));
    const QSizeF size(std::max(1.0, step.width() - 1), std::max(1.0, step.height() - 1));
    const QPoint corner(rect.left(), rect.top() + int((rect.height() - (step.height() * qreal(rows))) / 2));
    for (qsizetype index = 0; index < summary.tiles.size(); ++index) {
        const auto [row, column] = std::div(int(index), summary.columns);
        painter.fillRect(QRectF(corner + QPointF(column * step.width(), row * step.height()), size),
                         miniatureColorOf(Tile(summary.tiles[index])));
    }
}

} // namespace faultline::glyphs
