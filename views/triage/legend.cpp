#include "views/triage/legend.h"

#include "views/common/glyphs.h"
#include "views/common/theme.h"

#include <QPainter>

#include <array>

namespace faultline {
namespace {

using glyphs::Glyph;

struct Entry {
    QStringView text;
    Glyph glyph = Glyph::NotApplicable;
    bool isMeasuredMark = false;
};

constexpr auto entries = std::to_array<Entry>({
    {u"this issue", Glyph::FailsLike},
    {u"fails another way", Glyph::FailsDifferently},
    {u"correct", Glyph::Correct},
    {u"unknown", Glyph::Doubt},
    {u"not run", Glyph::NotRun},
    {u"n/a", Glyph::NotApplicable},
    {u"run here", Glyph::Doubt, true},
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
    setFont(Theme::smaller(font()));
    setAccessibleName(u"Legend"_s);
    setToolTip(u"Unknown: runs vary, disagree with the page, or prove nothing.\n"
               "A dot: runs in this workspace stand behind the cell, and not only a page's word.\n"
               "A folded corner: older evidence was retired.\n"
               "A dotted line: a rerun is under way."_s);
}

int Legend::heightForWidth(int width) const
{
    return layOut(fontMetrics(), width).last().bottom() + 1;
}

void Legend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(Theme::colors().muted);
    const QList<QRect> rects = layOut(fontMetrics(), width());
    for (qsizetype index = 0; index < rects.size(); ++index) {
        const Entry& entry = entries.at(index);
        const QRectF tile(rects[index].left(), rects[index].top() + 2, tileSize, tileSize);
        if (entry.isMeasuredMark) {
            glyphs::paintMeasuredMark(painter, tile.translated(0, -2), Glyph::Correct);
        } else {
            glyphs::paintTile(painter, tile, entry.glyph);
        }
        painter.drawText(rects[index].adjusted(tileSize + 3, 0, 2, 0), Qt::AlignVCenter, entry.text.toString());
    }
}

} // namespace faultline
