#pragma once

#include "models/domain/finding/finding.h"

#include <QAbstractTableModel>

namespace faultline {

/// Presents one finding's matrix, with a row for each toolchain and a column for each target.
class MatrixModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the model only if the rows or columns differ, so that a selection survives a rerun.
    void setMatrix(Matrix matrix, std::optional<Kind> kind);
    /// Marks the cells whose results a job has yet to deliver.
    void setRunning(QList<CellKey> cellKeys);

    /// Marks the cells that these items, which come newest first, are about.
    void setNews(QList<NewsItem> items);
    /// Returns what a marked cell read before it changed, or an empty text for any other cell.
    QString formerResult(const QModelIndex& index) const;

    const Matrix& matrix() const { return m_matrix; }
    const Cell& cell(const QModelIndex& index) const { return m_matrix.at(index.row(), index.column()); }
    bool isRunning(const QModelIndex& index) const { return m_running.contains(cell(index).cellKey); }
    QModelIndex indexOf(const CellKey& cellKey) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void announceChange();

    Matrix m_matrix;
    std::optional<Kind> m_kind;
    QList<CellKey> m_running;
    QList<NewsItem> m_news;
};

} // namespace faultline
