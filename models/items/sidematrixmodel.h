#pragma once

#include "models/domain/finding/sidematrix.h"

#include <QAbstractTableModel>

namespace faultline {

/// A study's entries.
class StudyModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets only if the rows or columns differ.
    void setStudy(Study study, std::optional<Kind> kind);
    const Study& study() const { return m_study; }
    /// Null for an invalid index.
    const Study::Entry* entry(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Study m_study;
    std::optional<Kind> m_kind;
};

} // namespace faultline
