#include "models/items/findinglistmodel.h"

#include "models/items/wording.h"

namespace faultline {
namespace {

/// The end of the same-as chain, among the findings that are listed. A finding on a cycle is its own root.
QString rootOf(const QString& id, const QHash<QString, QString>& sameAs)
{
    QString root = id;
    for (QSet<QString> seen; sameAs.contains(sameAs[root]); root = sameAs[root]) {
        if (seen.contains(root)) {
            return id;
        }
        seen << root;
    }
    return root;
}

} // namespace

void FindingListModel::setSummaries(QList<Summary> summaries)
{
    m_summaries = std::move(summaries);
    rebuild();
}

void FindingListModel::setFilter(const Filter& filter)
{
    m_filter = filter;
    rebuild();
}

void FindingListModel::rebuild()
{
    QList<Row> rows;
    QHash<QString, QString> sameAs;
    for (const Summary& summary : std::as_const(m_summaries)) {
        if ((m_filter.family.isEmpty() || summary.failingFamilies.contains(m_filter.family)) &&
            m_filter.standing.value_or(summary.status.standing) == summary.status.standing) {
            rows << Row{summary};
            sameAs[summary.id] = summary.sameAs;
        }
    }
    QHash<QString, QString> roots;
    for (Row& row : rows) {
        roots[row.summary.id] = rootOf(row.summary.id, sameAs);
        row.underRoot = roots[row.summary.id] != row.summary.id;
    }
    std::ranges::stable_sort(rows, {}, [&](const Row& row) { return std::pair(roots[row.summary.id], row.underRoot); });

    if (rows == m_rows) {
        return;
    }
    const auto id = [](const Row& row) { return row.summary.id; };
    if (std::ranges::equal(rows, m_rows, {}, id, id)) {
        m_rows = rows;
        emit dataChanged(index(0), index(rowCount() - 1));
    } else {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    }
}

QModelIndex FindingListModel::indexOf(const QString& id) const
{
    const auto found = std::ranges::find(m_rows, id, [](const Row& row) { return row.summary.id; });
    return found == m_rows.end() ? QModelIndex() : index(int(found - m_rows.begin()));
}

int FindingListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant FindingListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Summary& summary = at(index.row()).summary;
    switch (role) {
    case Qt::DisplayRole: return summary.title;
    case Qt::ToolTipRole: return wording::toolTip(summary.title + u'\n' + summary.id);
    case Qt::AccessibleTextRole: return u"%1. %2"_s.arg(summary.title, summary.status.label());
    default: return {};
    }
}

} // namespace faultline
