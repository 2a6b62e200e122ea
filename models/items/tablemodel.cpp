#include "models/items/tablemodel.h"

#include "models/items/displaytext.h"

namespace faultline {

bool SheetModel::setSheet(Sheet sheet)
{
    const bool resets = sheet.columns != m_sheet.columns || sheet.rows != m_sheet.rows;
    if (resets) {
        beginResetModel();
    }
    m_sheet = std::move(sheet);
    if (resets) {
        endResetModel();
    } else if (m_sheet.rows > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
    return resets;
}

int SheetModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_sheet.rows);
}

int SheetModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_sheet.columns.size());
}

QVariant SheetModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString text = m_sheet.at(index.row(), index.column()).text;
    return role == Qt::DisplayRole || text.isEmpty() ? text : wording::toolTip(text);
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_sheet.columns.value(section) : QVariant();
}

} // namespace faultline
