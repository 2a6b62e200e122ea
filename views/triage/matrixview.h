#pragma once

#include "models/items/matrixmodel.h"

#include <QTableView>

namespace faultline {

/// Shows the matrix as tiles. It fits its columns to the width, and asks for the height that shows every row. With
/// less room, it draws lower rows and keeps the selected cell in view.
class MatrixView : public QTableView
{
    Q_OBJECT

public:
    explicit MatrixView(MatrixModel& model, QWidget* parent = nullptr);

    QList<CellKey> selectedCells() const;
    /// Returns the selected cell that has the keyboard focus, or else the first selected cell.
    std::optional<CellKey> focusedCellKey() const;
    /// Ignores cells that the matrix does not have.
    void selectCells(const QList<CellKey>& cellKeys);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void updateGeometries() override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const;
    void fitRows();
    void fitColumns();
    void showSelectedCell();

    MatrixModel& m_model;
    QList<int> m_leastWidths; ///< Each column needs this much for its titles.
};

} // namespace faultline
