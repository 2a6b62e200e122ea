#pragma once

#include <QLabel>
#include <QPainter>

namespace faultline {

/// Shows one line of plain text in the width that it is given, and marks a cut with an ellipsis.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(const QString& name, const QString& role = {})
    {
        setObjectName(name);
        setProperty("role", role);
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter(this).drawText(rect(), int(Qt::AlignVCenter) | Qt::TextSingleLine,
                                fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

} // namespace faultline
