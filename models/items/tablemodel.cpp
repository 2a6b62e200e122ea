#include "models/items/tablemodel.h"

#include "models/items/displaytext.h"

namespace faultline {

bool TableModel::setTable(Table table)
{
    const bool resets = table.columns != m_table.columns || table.rows != m_table.rows;
    if (resets) {
        beginResetModel();
    }
    m_table = std::move(table);
    if (resets) {
        endResetModel();
    } else if (m_table.rows > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
    return resets;
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.rows);
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString text = m_table.at(index.row(), index.column()).text;
    return role == Qt::DisplayRole || text.isEmpty() ? text : displaytext::toolTip(text);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_table.columns.value(section) : QVariant();
}

} // namespace faultline
