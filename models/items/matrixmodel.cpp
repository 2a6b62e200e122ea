#include "models/items/matrixmodel.h"

#include "models/items/displaytext.h"

namespace faultline {

void MatrixModel::setMatrix(Matrix matrix, std::optional<Kind> kind)
{
    const bool sameShape = matrix.toolchains == m_matrix.toolchains && matrix.targets == m_matrix.targets;
    if (!sameShape) {
        beginResetModel();
    }
    m_matrix = std::move(matrix);
    m_kind = kind;
    if (sameShape) {
        announceChange();
    } else {
        endResetModel();
    }
}

void MatrixModel::setRunning(QList<CellKey> cellKeys)
{
    if (cellKeys != m_running) {
        m_running = std::move(cellKeys);
        announceChange();
    }
}

void MatrixModel::setNews(QList<NewsItem> items)
{
    if (items != m_news) {
        m_news = std::move(items);
        announceChange();
    }
}

QString MatrixModel::formerResult(const QModelIndex& index) const
{
    const auto oldest = std::ranges::find_last(m_news, std::optional(cell(index).cellKey), &NewsItem::cellKey);
    return oldest.empty() ? QString() : oldest.front().before;
}

void MatrixModel::announceChange()
{
    if (!m_matrix.cells.isEmpty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

QModelIndex MatrixModel::indexOf(const CellKey& cellKey) const
{
    const auto column = std::ranges::find(m_matrix.targets, cellKey.target, &Target::name);
    return index(int(m_matrix.toolchains.indexOf(cellKey.toolchain)), int(column - m_matrix.targets.begin()));
}

int MatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_matrix.toolchains.size());
}

int MatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_matrix.targets.size());
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Cell& shown = cell(index);
    if (role == Qt::DisplayRole) {
        return displaytext::state(shown, m_kind);
    }
    if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole) {
        return {};
    }
    const QString basis = displaytext::basis(shown);
    QStringList lines{u"%1: %2."_s.arg(shown.cellKey.label(), displaytext::state(shown, m_kind)),
                      basis.isEmpty() ? basis : capitalised(basis) + u'.',
                      isRunning(index) ? u"A rerun is under way."_s : QString()};
    if (const QString former = formerResult(index); !former.isEmpty()) {
        lines << u"Changed since you last looked. Before: %1."_s.arg(former);
    }
    lines << displaytext::cautions(shown);
    lines.removeAll(QString());
    return role == Qt::ToolTipRole ? displaytext::toolTip(lines.join(u'\n')) : lines.join(u' ');
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool named = role == Qt::DisplayRole || role == Qt::AccessibleTextRole;
    if (orientation == Qt::Vertical) {
        return named && section >= 0 && section < rowCount() ? m_matrix.toolchains[section].label() : QVariant();
    }
    if (section < 0 || section >= columnCount()) {
        return {};
    }
    const Target& target = m_matrix.targets[section];
    if (role == Qt::ToolTipRole) {
        return displaytext::toolTip(QStringList{target.gpu, target.arch, target.mode}.join(u' ').simplified());
    }
    return named ? target.name : QVariant();
}

} // namespace faultline
