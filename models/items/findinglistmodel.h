#pragma once

#include "models/domain/finding/query.h"

#include <QAbstractTableModel>
#include <QItemSelection>

namespace faultline {

/// Lists findings sorted by one column, with duplicates under their original.
class FindingListModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column {
        Title,
        Id,
        Status,
        Verdict,
        Families,
        Kind,
        Language,
        Ticket,
        Matrix,
        Changed,
        Owner,
        Tags,
        Priority,
        ColumnCount
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the model only if the rows differ.
    void setFound(const Found& found);
    /// Has the next `setFound` sort by this column, until the user sorts or another one is preferred. Without a column,
    /// the user's order returns.
    void prefer(std::optional<Column> column);
    /// Returns the order that the rows are in.
    std::pair<Column, Qt::SortOrder> sorting() const;

    const Summary& at(int row) const { return m_found.all[m_rows[row].summary]; }
    bool isUnderRoot(int row) const { return m_rows[row].underRoot; }
    QModelIndex indexOf(const QString& id) const;
    QItemSelection selectionOf(const QStringList& ids) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    struct Row {
        int summary = 0;
        bool underRoot = false;
    };

    QList<Row> arranged(const Found& found) const;

    Found m_found;
    // These lists cover all findings and refer to them by index. A search changes neither.
    QList<int> m_order;
    QList<int> m_sameAs; ///< A finding that is not a duplicate has -1.
    QList<Row> m_rows;
    Column m_sortColumn = Id;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::optional<Column> m_preferred;
    bool m_followsPreferred = false;
    bool m_isOrderStale = false;
};

} // namespace faultline
