#include "models/items/sidematrixmodel.h"

#include "models/items/displaytext.h"

namespace faultline {

void StudyModel::setStudy(Study study, std::optional<Kind> kind)
{
    m_kind = kind;
    if (study.rows != m_study.rows || study.columns != m_study.columns) {
        beginResetModel();
        m_study = std::move(study);
        endResetModel();
    } else if (!study.rows.isEmpty()) {
        m_study = std::move(study);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

const Study::Entry* StudyModel::entry(const QModelIndex& index) const
{
    return index.isValid() ? &m_study.at(index.row(), index.column()) : nullptr;
}

int StudyModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_study.rows.size());
}

int StudyModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_study.columns.size());
}

QVariant StudyModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString text = wording::stateWithCount(entry(index)->cell, m_kind);
    return role == Qt::DisplayRole ? text : wording::toolTip(text);
}

QVariant StudyModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const QString text =
        orientation == Qt::Vertical ? m_study.rows.value(section).label() : m_study.columns.value(section);
    if (role == Qt::ToolTipRole && !text.isEmpty()) {
        return wording::toolTip(text);
    }
    return role == Qt::DisplayRole ? text : QVariant();
}

} // namespace faultline
