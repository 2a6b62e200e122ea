#pragma once

#include <QWidget>

class QMenu;
class QTreeWidget;

namespace faultline {

/// Shows a titled table of a machine's targets or toolchains, with Add, Edit and Remove buttons.
class EntryTable : public QWidget
{
    Q_OBJECT

public:
    /// `noun` is "Target" or "Toolchain".
    EntryTable(const QString& noun, const QString& meaning, const QStringList& columns, QWidget* parent = nullptr);

    QMenu& addMenu() const { return *m_addMenu; }
    void setRows(const QList<QStringList>& rows);
    /// Returns -1 if no row is current.
    int currentRow() const;

signals:
    void editRequested(int row);
    void removalRequested(int row);

private:
    QTreeWidget* m_table;
    QMenu* m_addMenu;
};

/// Returns a flat table that looks like a field.
QTreeWidget* plainTable(const QString& name, const QStringList& columns);
/// Replaces the rows, and keeps the current row.
void fillTable(QTreeWidget& table, const QList<QStringList>& rows);

} // namespace faultline
