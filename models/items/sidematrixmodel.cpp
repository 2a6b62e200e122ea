#include "models/items/sidematrixmodel.h"

#include "models/items/displaytext.h"

namespace faultline {

void SideMatrixModel::setSideMatrix(SideMatrix sideMatrix, std::optional<Kind> kind)
{
    m_kind = kind;
    if (sideMatrix.rows != m_sideMatrix.rows || sideMatrix.columns != m_sideMatrix.columns) {
        beginResetModel();
        m_sideMatrix = std::move(sideMatrix);
        endResetModel();
    } else if (!sideMatrix.rows.isEmpty()) {
        m_sideMatrix = std::move(sideMatrix);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

const SideMatrix::Entry* SideMatrixModel::entry(const QModelIndex& index) const
{
    return index.isValid() ? &m_sideMatrix.at(index.row(), index.column()) : nullptr;
}

int SideMatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_sideMatrix.rows.size());
}

int SideMatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_sideMatrix.columns.size());
}

QVariant SideMatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString text = displaytext::stateWithCount(entry(index)->cell, m_kind);
    return role == Qt::DisplayRole ? text : displaytext::toolTip(text);
}

QVariant SideMatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const QString text =
        orientation == Qt::Vertical ? m_sideMatrix.rows.value(section).label() : m_sideMatrix.columns.value(section);
    if (role == Qt::ToolTipRole && !text.isEmpty()) {
        return displaytext::toolTip(text);
    }
    return role == Qt::DisplayRole ? text : QVariant();
}

} // namespace faultline
