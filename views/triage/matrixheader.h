#pragma once

#include <QHeaderView>

namespace faultline {

class MatrixModel;

/// Draws headers in two tiers. For columns, the GPU stands over its memory modes. For rows, the family stands before
/// its versions.
class MatrixHeader : public QHeaderView
{
public:
    MatrixHeader(Qt::Orientation orientation, const MatrixModel& model, QWidget* parent);

    QSize sizeHint() const override;
    /// Returns the least width at which a column's titles are not cut.
    int widthOfTitles(int column) const;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    void paintColumn(QPainter& painter, const QRect& rect, int column) const;
    void paintRow(QPainter& painter, const QRect& rect, int row) const;

    const MatrixModel& m_model;
};

} // namespace faultline
