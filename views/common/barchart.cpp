#include "views/common/barchart.h"

#include "views/common/widgets.h"

#include <QPainter>

namespace faultline {

BarChart::BarChart(const QString& name, QList<Series> series, Scale scale, QWidget* parent)
    : QWidget(parent), m_series(std::move(series)), m_scale(scale)
{
    setObjectName(name);
    setAccessibleName(u"Chart"_s);
}

void BarChart::setBars(QList<Bar> bars)
{
    m_bars = std::move(bars);
    QStringList lines;
    int height = legendHeight();
    for (const Bar& bar : std::as_const(m_bars)) {
        lines << bar.label + u": "_s + (QStringList{bar.figures} + bar.notes).join(u"; "_s);
        height += heightOf(bar);
    }
    setAccessibleDescription(lines.join(u'\n'));
    setMinimumHeight(height);
    update();
}

int BarChart::heightOf(const Bar& bar) const
{
    return (fontMetrics().height() * (2 + int(bar.notes.size()))) + (bar.notes.isEmpty() ? 4 : 12);
}

void BarChart::paintEvent(QPaintEvent*)
{
    const Colors& colors = Theme::colors();
    const int line = fontMetrics().height();
    const int room = width() - (2 * widgets::margin);
    QPainter painter(this);
    painter.setPen(colors.muted);
    int second = room / 2; // The legend's second column starts here.
    for (int index = 0; index < m_series.size(); index += 2) {
        second = std::max(second, line + fontMetrics().horizontalAdvance(m_series[index].name) + widgets::gap);
    }
    for (int index = 0; index < m_series.size(); ++index) {
        const QPoint corner(widgets::margin + (index % 2 * second), 6 + (index / 2 * line));
        painter.fillRect(corner.x(), corner.y() + 3, line - 6, line - 6, colors.*m_series[index].color);
        painter.drawText(QRect(corner + QPoint(line, 0), QSize(room, line)), m_series[index].name);
    }
    const auto sumOf = [](const Bar& bar) { return std::max(1, std::ranges::fold_left(bar.values, 0, std::plus())); };
    const int longest = m_bars.isEmpty() ? 1 : sumOf(std::ranges::max(m_bars, {}, sumOf));
    QRect text(widgets::margin, legendHeight(), room, line);
    for (const Bar& bar : std::as_const(m_bars)) {
        painter.setPen(colors.muted);
        painter.drawText(text, Qt::AlignRight, bar.figures);
        painter.setPen(colors.text);
        painter.drawText(text, fontMetrics().elidedText(bar.label, Qt::ElideMiddle,
                                                        room - fontMetrics().horizontalAdvance(bar.figures) - 8));
        qreal left = text.left();
        for (const auto& [value, series] : std::views::zip(bar.values, m_series)) {
            const qreal length = qreal(room) * value / (m_scale == Scale::Shares ? sumOf(bar) : longest);
            painter.fillRect(QRectF(left, text.bottom() + 3, value == 0 ? 0 : std::max(1.0, length - 1), line * 0.6),
                             colors.*series.color);
            left += length;
        }
        painter.setPen(colors.muted);
        for (int index = 0; index < bar.notes.size(); ++index) {
            painter.drawText(text.translated(0, (index + 2) * line),
                             fontMetrics().elidedText(bar.notes[index], Qt::ElideRight, room));
        }
        text.translate(0, heightOf(bar));
    }
}

} // namespace faultline
