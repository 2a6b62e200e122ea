#pragma once

#include "models/domain/compare/table.h"

#include <QAbstractTableModel>

namespace faultline {

class SheetModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets only if the columns or the number of rows differ. Returns whether it did.
    bool setSheet(Sheet sheet);
    const Sheet& sheet() const { return m_sheet; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Sheet m_sheet;
};

} // namespace faultline
