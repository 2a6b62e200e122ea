#pragma once

#include "views/common/theme.h"

#include <QWidget>

namespace faultline {

/// Draws stacked horizontal bars under a legend, each with its figures in words.
class BarChart : public QWidget
{
    Q_OBJECT

public:
    struct Series {
        QString name;
        QColor Colors::* color;
    };
    struct Bar {
        QString label;
        QString figures;
        QList<int> values; ///< There is one value for each series.
        QStringList notes; ///< These lines are written under the bar.
    };
    enum class Scale { Shares, Counts };

    BarChart(const QString& name, QList<Series> series, Scale scale, QWidget* parent = nullptr);

    void setBars(QList<Bar> bars);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int heightOf(const Bar& bar) const;
    int legendHeight() const { return (int(m_series.size() + 1) / 2 * fontMetrics().height()) + 16; }

    QList<Series> m_series;
    Scale m_scale;
    QList<Bar> m_bars;
};

} // namespace faultline
