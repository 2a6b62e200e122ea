#include "models/items/findinglistmodel.h"

#include "models/domain/workflow/queues.h"
#include "models/items/displaytext.h"

#include <numeric>

namespace faultline {
namespace {

using Column = FindingListModel::Column;

QList<int> sameAsOf(const QList<Summary>& summaries)
{
    QHash<QStringView, int> indexes;
    indexes.reserve(summaries.size());
    for (int index = 0; index < summaries.size(); ++index) {
        indexes[summaries[index].id] = index;
    }
    QList<int> sameAs;
    std::ranges::transform(summaries, std::back_inserter(sameAs), [&](const Summary& summary) {
        return summary.sameAs.isEmpty() ? -1 : indexes.value(summary.sameAs, -1);
    });
    return sameAs;
}

/// Returns the last listed finding on the same-as chain. A finding whose chain leads to a cycle is its own root.
int rootOf(int index, const QList<int>& sameAs, const QList<bool>& listed)
{
    int root = index;
    QVarLengthArray<int, 8> chain;
    for (int link = index; link >= 0; link = sameAs[link]) {
        if (chain.contains(link)) {
            return index;
        }
        chain << link;
        root = listed[link] ? link : root;
    }
    return root;
}

QString labelsOf(const Summary& summary, FacetKind kind)
{
    QStringList labels;
    for (const QString& value : summary.valuesOf(kind)) {
        labels << displaytext::facet({kind, value});
    }
    return labels.join(u", "_s);
}

QString textOf(const Summary& summary, Column column)
{
    switch (column) {
    case Column::Title: return summary.title;
    case Column::Id: return summary.id;
    case Column::Status: return displaytext::status(summary);
    case Column::Verdict:
        return summary.facets.contains({FacetKind::Verdict, u"none"_s}) ? QString()
                                                                        : labelsOf(summary, FacetKind::Verdict);
    case Column::Families: return labelsOf(summary, FacetKind::Family);
    case Column::Kind: return labelsOf(summary, FacetKind::Kind);
    case Column::Language:
        return labelsOf(summary, FacetKind::Language) + u" · "_s + labelsOf(summary, FacetKind::Model);
    case Column::Ticket: return summary.facets.contains({FacetKind::Ticket, u"yes"_s}) ? u"Filed"_s : QString();
    case Column::Changed: return summary.changed.isValid() ? displaytext::time(summary.changed) : QString();
    case Column::Owner: return labelsOf(summary, FacetKind::Owner);
    case Column::Tags: return labelsOf(summary, FacetKind::Tag);
    case Column::Priority: return displaytext::priority(summary);
    default: return counted(summary.tiles.count(char(Tile::FailsLike)), u"failing cell");
    }
}

/// Returns a key that sorts open findings and those with the most failing cells first, and empty values last.
std::pair<qsizetype, QString> sortKeyOf(const Summary& summary, Column column)
{
    if (column == Column::Matrix) {
        return {-summary.tiles.count(char(Tile::FailsLike)), {}};
    }
    if (column == Column::Changed || column == Column::Priority) {
        return {column == Column::Changed ? recencyKeyOf(summary) : priorityKeyOf(summary), {}};
    }
    if (column == Column::Status) {
        return {summary.published ? qsizetype(summary.status.standing) : qsizetype(enumNames(Standing{}).size()), {}};
    }
    const QString text = textOf(summary, column).toCaseFolded();
    return {text.isEmpty(), text};
}

QList<int> orderOf(const QList<Summary>& summaries, Column column, Qt::SortOrder direction)
{
    QList<int> order(summaries.size());
    std::ranges::iota(order, 0);
    if (column != Column::Id) {
        QList<std::pair<qsizetype, QString>> keys;
        std::ranges::transform(summaries, std::back_inserter(keys),
                               [&](const Summary& summary) { return sortKeyOf(summary, column); });
        std::ranges::stable_sort(order, [&](int left, int right) {
            const auto byKey = keys.at(left) <=> keys.at(right);
            return std::is_lt(std::is_eq(byKey) && column == Column::Status
                                  ? compareVersions(summaries[left].status.version, summaries[right].status.version)
                                  : std::weak_ordering(byKey));
        });
    }
    if (direction == Qt::DescendingOrder) {
        std::ranges::reverse(order);
    }
    return order;
}

} // namespace

QList<FindingListModel::Row> FindingListModel::arranged(const Found& found) const
{
    QList<bool> listed(found.all.size());
    for (const int index : found.matches) {
        listed[index] = true;
    }
    // Each root is followed by a linked list of its members.
    QList<int> next(found.all.size(), -1);
    QList<int> roots;
    // By recency, a duplicate that has just changed must not sink to its original's place.
    const bool groups = sorting().first != Changed;
    for (const int index : m_order | std::views::reverse) {
        if (!listed.at(index)) {
            continue;
        }
        if (const int root = groups ? rootOf(index, m_sameAs, listed) : index; root == index) {
            roots.prepend(index);
        } else {
            next[index] = std::exchange(next[root], index);
        }
    }
    QList<Row> rows;
    rows.reserve(found.matches.size());
    for (const int root : std::as_const(roots)) {
        for (int index = root; index >= 0; index = next.at(index)) {
            rows << Row{index, index != root};
        }
    }
    return rows;
}

void FindingListModel::setFound(const Found& found)
{
    if (std::exchange(m_isOrderStale, false) || !found.all.isSharedWith(m_found.all)) {
        m_order = orderOf(found.all, sorting().first, sorting().second);
        m_sameAs = sameAsOf(found.all);
    }
    QList<Row> rows = arranged(found);
    const bool sameRows = std::ranges::equal(rows, std::as_const(m_rows), [&](const Row& left, const Row& right) {
        const QString& id = found.all.at(left.summary).id;
        return &id == &m_found.all.at(right.summary).id || id == m_found.all.at(right.summary).id;
    });
    if (!sameRows) {
        beginResetModel();
        m_found = found;
        m_rows = std::move(rows);
        endResetModel();
        return;
    }
    int firstChanged = -1;
    int lastChanged = -1;
    for (int row = 0; row < rows.size(); ++row) {
        const Summary& summary = found.all.at(rows.at(row).summary);
        if (rows.at(row).underRoot != isUnderRoot(row) || (&summary != &at(row) && summary != at(row))) {
            firstChanged = firstChanged < 0 ? row : firstChanged;
            lastChanged = row;
        }
    }
    m_found = found;
    m_rows = std::move(rows);
    if (firstChanged >= 0) {
        emit dataChanged(index(firstChanged, 0), index(lastChanged, ColumnCount - 1));
    }
}

void FindingListModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column >= 0 && column < ColumnCount ? Column(column) : Id;
    m_sortOrder = order;
    m_followsPreferred = false;
    m_isOrderStale = true;
    setFound(m_found);
}

void FindingListModel::prefer(std::optional<Column> column)
{
    if (std::exchange(m_preferred, column) != column) {
        m_followsPreferred = true;
        m_isOrderStale = true;
    }
}

std::pair<Column, Qt::SortOrder> FindingListModel::sorting() const
{
    return m_followsPreferred && m_preferred ? std::pair(*m_preferred, Qt::AscendingOrder)
                                             : std::pair(m_sortColumn, m_sortOrder);
}

QModelIndex FindingListModel::indexOf(const QString& id) const
{
    const auto found = std::ranges::find_if(m_rows, [&](const Row& row) { return m_found.all[row.summary].id == id; });
    return index(int(found - m_rows.begin()), 0);
}

QItemSelection FindingListModel::selectionOf(const QStringList& ids) const
{
    if (ids.size() <= 1) {
        const QModelIndex only = indexOf(ids.value(0));
        return only.isValid() ? QItemSelection(only, only.siblingAtColumn(ColumnCount - 1)) : QItemSelection();
    }
    const QSet<QString> wanted(ids.begin(), ids.end());
    QItemSelection selection;
    for (int first = 0, end = 0; first < rowCount(); first = ++end) {
        while (end < rowCount() && wanted.contains(at(end).id)) {
            ++end;
        }
        if (end > first) {
            selection.select(index(first, 0), index(end - 1, ColumnCount - 1));
        }
    }
    return selection;
}

int FindingListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int FindingListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FindingListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)) {
        return {};
    }
    const Summary& summary = at(index.row());
    const QString text = textOf(summary, Column(index.column()));
    if (role == Qt::ToolTipRole) {
        return text.isEmpty() ? QVariant()
                              : displaytext::toolTip(index.column() == Title ? text + u'\n' + summary.id : text);
    }
    return role == Qt::AccessibleTextRole && index.column() == Title
               ? u"%1. %2%3"_s.arg(text, displaytext::status(summary),
                                   summary.has({FacetKind::Is, u"unread"_s}) ? u". Unread"_s : QString())
               : text;
}

QVariant FindingListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList names{u"Title"_s, u"Id"_s,       u"Status"_s,  u"Verdict"_s, u"Fails on"_s,
                                   u"Kind"_s,  u"Language"_s, u"Ticket"_s,  u"Matrix"_s,  u"Changed"_s,
                                   u"Owner"_s, u"Tags"_s,     u"Priority"_s};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? names.value(section) : QVariant();
}

} // namespace faultline
