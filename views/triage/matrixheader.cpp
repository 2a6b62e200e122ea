#include "views/triage/matrixheader.h"

#include "models/items/matrixmodel.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QPainter>

namespace faultline {
namespace {

constexpr int maxRowHeadWidth = 200;

/// Returns the word that tells a column from its neighbours, or the architecture for a GPU with one column.
QString subtitleOf(const Target& target)
{
    return target.name == target.gpu ? target.arch : target.name.mid(target.gpu.size()).trimmed();
}

void drawFitted(QPainter& painter, const QRect& rect, int alignment, const QString& text)
{
    painter.drawText(rect, alignment | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
}

} // namespace

MatrixHeader::MatrixHeader(Qt::Orientation orientation, const MatrixModel& model, QWidget* parent)
    : QHeaderView(orientation, parent), m_model(model)
{
    setSectionsClickable(true);
    setSectionResizeMode(Fixed);
    setMinimumSectionSize(1);
    setFont(Theme::unshaped(font()));
    viewport()->setBackgroundRole(QPalette::Base);
}

QSize MatrixHeader::sizeHint() const
{
    if (orientation() == Qt::Horizontal) {
        const bool twoTiers = std::ranges::any_of(m_model.matrix().targets,
                                                  [](const Target& target) { return !subtitleOf(target).isEmpty(); });
        return {1, (fontMetrics().height() * (twoTiers ? 2 : 1)) + 6};
    }
    int width = 0;
    for (const Toolchain& toolchain : m_model.matrix().toolchains) {
        width = std::max(width, QFontMetrics(Theme::bolder(font())).horizontalAdvance(toolchain.family + u' ') +
                                    fontMetrics().horizontalAdvance(toolchain.version));
    }
    return {std::min(width, maxRowHeadWidth) + widgets::gap + 1, 1};
}

int MatrixHeader::widthOfTitles(int column) const
{
    constexpr int padding = 6;
    const QList<Target>& targets = m_model.matrix().targets;
    const Target& target = targets[column];
    const int count = int(std::ranges::count(targets, target.gpu, &Target::gpu));
    const QFont small = Theme::smaller(font());
    const int title = QFontMetrics(Theme::bolder(small)).horizontalAdvance(target.gpu) + padding;
    return std::max((title + count - 1) / count, QFontMetrics(small).horizontalAdvance(subtitleOf(target)) + padding);
}

void MatrixHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    painter->fillRect(rect, Theme::colors().base);
    if (orientation() == Qt::Horizontal) {
        paintColumn(*painter, rect, section);
    } else {
        paintRow(*painter, rect, section);
    }
}

void MatrixHeader::paintColumn(QPainter& painter, const QRect& rect, int column) const
{
    const QList<Target>& targets = m_model.matrix().targets;
    const Target& target = targets[column];
    const auto group = std::ranges::find(targets, target.gpu, &Target::gpu);
    const int first = int(group - targets.begin());
    const int count = int(std::ranges::count(targets, target.gpu, &Target::gpu));
    const int lineHeight = fontMetrics().height();

    // Each section paints its slice of the group's title.
    painter.setClipRect(rect);
    int groupWidth = 0;
    for (int section = first; section < first + count; ++section) {
        groupWidth += sectionSize(section);
    }
    const QRect title(sectionViewportPosition(first), rect.top(), groupWidth, lineHeight + 2);
    painter.setFont(Theme::bolder(Theme::smaller(font())));
    painter.setPen(Theme::colors().text);
    drawFitted(painter, title, Qt::AlignCenter, target.gpu);
    if (count > 1) {
        painter.fillRect(title.left() + 4, title.bottom(), title.width() - 8, 1, Theme::colors().border);
    }
    painter.setFont(Theme::smaller(font()));
    painter.setPen(Theme::colors().muted);
    drawFitted(painter, QRect(rect.left(), title.bottom() + 2, rect.width(), lineHeight), Qt::AlignCenter,
               subtitleOf(target));
}

void MatrixHeader::paintRow(QPainter& painter, const QRect& rect, int row) const
{
    const QList<Toolchain>& toolchains = m_model.matrix().toolchains;
    const Toolchain& toolchain = toolchains[row];
    const bool startsFamily = row == 0 || toolchains[row - 1].family != toolchain.family;
    const QRect text = rect.adjusted(0, 0, -widgets::gap, 0);
    painter.setFont(Theme::bolder(font()));
    painter.setPen(startsFamily ? Theme::colors().text : Theme::colors().faint);
    drawFitted(painter, text, Qt::AlignVCenter, toolchain.family);
    const int taken = painter.fontMetrics().horizontalAdvance(toolchain.family + u' ');
    painter.setFont(font());
    painter.setPen(Theme::colors().text);
    drawFitted(painter, text.adjusted(taken, 0, 0, 0), Qt::AlignVCenter, toolchain.version);
}

} // namespace faultline
