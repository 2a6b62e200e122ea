#pragma once

#include "models/items/tablemodel.h"

#include <QTableView>

namespace faultline {

/// Shows a `Table` of any length, and draws its tiles.
class TableView : public QTableView
{
    Q_OBJECT

public:
    TableView(const QString& name, const QString& accessibleName, QWidget* parent = nullptr);

    /// Keeps the current position if the new table has it, and otherwise moves to the first entry.
    void setTable(Table table);
    /// Gives this column the room that the others leave. Its texts are cut at their end, and not in their middle.
    void setMainColumn(int column) { m_mainColumn = column; }
    int mainColumn() const { return m_mainColumn; }
    const Table& table() const { return m_model.table(); }
    /// Returns the current row, or -1 if there are no rows.
    int row() const { return currentIndex().row(); }

signals:
    /// Another entry has become current, or a new table has been set.
    void chosen();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void fitColumns();

    TableModel m_model;
    bool m_setting = false;
    int m_mainColumn = -1;
};

} // namespace faultline
