#include "views/triage/legend.h"

#include "views/common/glyphs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QEvent>
#include <QPainter>

#include <array>

namespace faultline {
namespace {

using glyphs::Mark;

struct Entry {
    QStringView text;
    Tile tile = Tile::NotApplicable;
    std::optional<Mark> mark;
    QPointF shift; ///< This offset moves a mark from its corner to the middle.
};

constexpr auto entries = std::to_array<Entry>({
    {u"this bug", Tile::FailsLike},
    {u"fails another way", Tile::FailsDifferently},
    {u"correct", Tile::Correct},
    {u"unknown", Tile::Doubt},
    {u"not run", Tile::NotRun},
    {u"n/a", Tile::NotApplicable},
    {u"has runs", Tile::Correct, Mark::Runs, {0, -2}},
    {u"one environment", Tile::Correct, Mark::OneEnvironment, {0, -2}},
    {u"warning", Tile::Correct, Mark::Caution},
    {u"overruled", Tile::Correct, Mark::Overruled, {-2, 4}},
    {u"built, not run", Tile::Correct, Mark::BuildOnly, {3, -2}},
});
constexpr int tileSize = 15;
constexpr int lineHeight = 19;

QList<QRect> layOut(const QFontMetrics& metrics, int width)
{
    QList<QRect> rects;
    QPoint at;
    for (const Entry& entry : entries) {
        const int entryWidth = tileSize + 3 + metrics.horizontalAdvance(entry.text.toString());
        if (at.x() > 0 && at.x() + entryWidth > width) {
            at = {0, at.y() + lineHeight};
        }
        rects << QRect(at, QSize(entryWidth, lineHeight));
        at.rx() += entryWidth + 8;
    }
    return rects;
}

} // namespace

Legend::Legend(QWidget* parent) : QWidget(parent)
{
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setFont(Theme::unshaped(Theme::smaller(font())));
    setObjectName(u"legend"_s);
    setAccessibleName(u"Legend"_s);
    setToolTip(u"Solid red: the run shows this bug. Pale red: it fails in another way. Green: it is correct.\n"
               "Violet: the runs vary, disagree with the source, or prove nothing.\n"
               "An empty tile: nothing has run. A dash: the compiler does not build for this target.\n\n"
               "A dot at the bottom right: the result comes from runs, and not only from a report.\n"
               "A ring: all runs used one build folder on one node. Confirm the result to rule out luck.\n"
               "A triangle: there is a warning. Select the cell to read it.\n"
               "A folded corner: you overruled the result, or voided a run.\n"
               "A square: the program was only compiled or linked, so nothing ran on the target.\n"
               "A dashed line: a rerun is under way.\n"
               "A blue dot: the result has changed since you last looked."_s);
}

int Legend::heightForWidth(int width) const
{
    return m_folded ? lineHeight : layOut(fontMetrics(), width).last().bottom() + 1;
}

void Legend::showEvent(QShowEvent*)
{
    window()->installEventFilter(this);
    followWindow();
}

bool Legend::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        followWindow();
    }
    return false;
}

void Legend::mousePressEvent(QMouseEvent*)
{
    setFolded(!m_folded);
}

void Legend::followWindow()
{
    if (const bool isLow = widgets::isInLowWindow(*this); std::exchange(m_windowIsLow, isLow) != isLow) {
        setFolded(isLow);
    }
}

void Legend::setFolded(bool folded)
{
    m_folded = folded;
    updateGeometry();
    update();
}

void Legend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    QList<QRect> rects = layOut(fontMetrics(), width());
    if (m_folded && rects.last().top() > 0) {
        const QString more = u"more…"_s;
        const int room = width() - fontMetrics().horizontalAdvance(more) - widgets::gap;
        rects = layOut(fontMetrics(), room);
        rects.removeIf([](const QRect& entry) { return entry.top() > 0; });
        painter.setPen(Theme::colors().accent);
        painter.drawText(QRect(rects.last().right() + widgets::gap, 0, width(), lineHeight), Qt::AlignVCenter, more);
    }
    painter.setPen(Theme::colors().muted);
    for (qsizetype index = 0; index < rects.size(); ++index) {
        const Entry& entry = entries.at(index);
        const QRectF tile(rects[index].left(), rects[index].top() + 2, tileSize, tileSize);
        if (entry.mark) {
            glyphs::paintMark(painter, tile.translated(entry.shift), entry.tile, *entry.mark);
        } else {
            glyphs::paintTile(painter, tile, entry.tile);
        }
        painter.drawText(rects[index].adjusted(tileSize + 3, 0, 2, 0), Qt::AlignVCenter, entry.text.toString());
    }
}

} // namespace faultline
