#pragma once

#include "models/domain/finding/sidematrix.h"

#include <QAbstractTableModel>

namespace faultline {

/// Presents the entries of a `SideMatrix` as a table.
class SideMatrixModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the model only if the rows or columns differ.
    void setSideMatrix(SideMatrix sideMatrix, std::optional<Kind> kind);
    const SideMatrix& sideMatrix() const { return m_sideMatrix; }
    /// Returns null for an invalid index.
    const SideMatrix::Entry* entry(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    SideMatrix m_sideMatrix;
    std::optional<Kind> m_kind;
};

} // namespace faultline
