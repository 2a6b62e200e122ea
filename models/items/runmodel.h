#pragma once

#include "models/domain/finding/finding.h"

#include <QAbstractTableModel>

namespace faultline {

/// Lists a finding's runs, newest first.
class RunModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Started, Where, Environment, Outcome, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Lists the runs of one cell, or those of every cell if `cellKey` is empty.
    void setRuns(const FindingPtr& finding, const std::optional<CellKey>& cellKey);

    const Run& at(int row) const { return m_runs[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    FindingPtr m_finding;
    QList<Run> m_runs;
};

} // namespace faultline
