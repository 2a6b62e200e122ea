#pragma once

#include "models/items/tablemodel.h"

#include <QTableView>

namespace faultline {

/// A sheet of any length, with its tiles drawn.
class TableView : public QTableView
{
    Q_OBJECT

public:
    TableView(const QString& name, const QString& accessibleName, QWidget* parent = nullptr);

    /// The current entry stays at its place where there still is one, and is otherwise the first.
    void setTable(Table table);
    const Table& table() const { return m_model.table(); }
    /// -1 without rows.
    int row() const { return currentIndex().row(); }

signals:
    /// Another entry is current, or the sheet is new.
    void chosen();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void fitColumns();

    TableModel m_model;
    bool m_setting = false;
};

} // namespace faultline
