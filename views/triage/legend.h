#pragma once

#include <QWidget>

namespace faultline {

/// Explains each tile and mark of the matrix. It wraps onto as many lines as it needs.
class Legend : public QWidget
{
public:
    explicit Legend(QWidget* parent = nullptr);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace faultline
