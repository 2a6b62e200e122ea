#include "models/items/citationmodel.h"

namespace faultline {

void CitationModel::setCitations(QList<Citation> citations, QList<CitationCheck> checks)
{
    m_checks = std::move(checks);
    const auto origin = &Citation::borrowedFrom;
    if (citations != m_citations || !std::ranges::equal(citations, m_citations, {}, origin, origin)) {
        beginResetModel();
        m_citations = std::move(citations);
        endResetModel();
    } else if (!m_citations.isEmpty()) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
}

int CitationModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_citations.size());
}

QVariant CitationModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Citation& citation = m_citations[index.row()];
    switch (role) {
    case Qt::DisplayRole: return citation.label();
    case Qt::AccessibleDescriptionRole: return citation.quote;
    case Qt::AccessibleTextRole: return citation.label() + u", "_s + labelOf(checkAt(index.row()).status);
    default: return {};
    }
}

} // namespace faultline
