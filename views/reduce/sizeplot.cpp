#include "views/reduce/sizeplot.h"

#include "views/common/theme.h"

#include <QPainter>

#include <cmath>

namespace faultline {

SizePlot::SizePlot(QWidget* parent) : QWidget(parent)
{
    setObjectName(u"sizePlot"_s);
    setAccessibleName(u"Lines against time"_s);
    setFont(Theme::smaller(font()));
    setFixedHeight(fontMetrics().height() * 11);
}

void SizePlot::setSamples(const QList<Reduction::Sample>& samples, double seconds)
{
    m_samples = samples;
    m_seconds = seconds;
    setAccessibleDescription(u"From %1 to %2 lines in %3 s"_s.arg(samples.value(0).lines)
                                 .arg(samples.value(samples.size() - 1).lines)
                                 .arg(int(seconds)));
    update();
}

void SizePlot::paintEvent(QPaintEvent*)
{
    if (m_samples.isEmpty()) {
        return;
    }
    const Colors& colors = Theme::colors();
    const int most = std::max(2, std::ranges::max(m_samples, {}, &Reduction::Sample::lines).lines);
    const int decades = int(std::ceil(std::log10(most)));
    const double seconds = std::max(m_seconds, 1.0);
    const qreal line = fontMetrics().height();
    const QRectF area = QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(QString(decades + 2, u'0')), 1.7 * line,
                                                -4, -1.3 * line);
    const auto pointAt = [&](double time, double lines) {
        return QPointF(area.left() + (area.width() * time / seconds),
                       area.bottom() - (area.height() * std::log10(std::max(1.0, lines)) / decades));
    };

    QPainter painter(this);
    for (int decade = 0; decade <= decades; ++decade) {
        const double lines = std::pow(10, decade);
        const QPointF left = pointAt(0, lines);
        painter.setPen(colors.line);
        painter.drawLine(left, pointAt(seconds, lines));
        painter.setPen(colors.muted);
        painter.drawText(QRectF(0, left.y() - (line / 2), left.x() - 4, line), Qt::AlignRight,
                         QString::number(qint64(lines)));
    }
    const QRectF below(area.left(), area.bottom() + 3, area.width(), line);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, u"Lines"_s);
    painter.drawText(below, Qt::AlignLeft, u"0"_s);
    painter.drawText(below, Qt::AlignRight,
                     seconds < 120 ? u"%1 s"_s.arg(int(seconds)) : u"%1 min"_s.arg(seconds / 60, 0, 'f', 1));

    QPolygonF steps;
    for (qsizetype index = 0; index < m_samples.size(); ++index) {
        const int lines = m_samples[index].lines;
        steps << pointAt(m_samples[index].seconds, lines)
              << pointAt(m_samples.value(index + 1, {seconds}).seconds, lines);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors.accent, 2));
    painter.drawPolyline(steps);
}

} // namespace faultline
