#pragma once

#include "models/jobs/reduce/reduction.h"

#include <QWidget>

namespace faultline {

/// Plots a program's lines against time. The scale of lines is logarithmic, so that the last small steps can be seen.
class SizePlot : public QWidget
{
    Q_OBJECT

public:
    explicit SizePlot(QWidget* parent = nullptr);

    void setSamples(const QList<Reduction::Sample>& samples, double seconds);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Reduction::Sample> m_samples;
    double m_seconds = 0;
};

} // namespace faultline
