#pragma once

#include <QWidget>

namespace faultline {

/// Explains each tile and mark of the matrix. It wraps onto as many lines as it needs. In a low window it keeps to one
/// line, which ends in "more…", until it is clicked.
class Legend : public QWidget
{
public:
    explicit Legend(QWidget* parent = nullptr);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setFolded(bool folded);
    void followWindow();

    bool m_windowIsLow = false;
    bool m_folded = false;
};

} // namespace faultline
