#include "models/items/runmodel.h"

#include "models/domain/finding/sidematrix.h"
#include "models/items/displaytext.h"

namespace faultline {

void RunModel::setRuns(const FindingPtr& finding, const std::optional<CellKey>& cellKey)
{
    QList<Run> runs;
    if (finding) {
        std::ranges::copy_if(finding->runs | std::views::reverse, std::back_inserter(runs),
                             [&](const Run& run) { return !cellKey || run.cellKey == *cellKey; });
    }
    const bool sameRows = runs == m_runs;
    if (!sameRows) {
        beginResetModel();
    }
    m_finding = finding;
    m_runs = runs;
    if (!sameRows) {
        endResetModel();
    } else if (!runs.isEmpty()) {
        emit dataChanged(index(0, Outcome), index(rowCount() - 1, Outcome));
    }
}

int RunModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_runs.size());
}

int RunModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant RunModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Run& run = at(index.row());
    QString text;
    switch (index.column()) {
    case Started: text = displaytext::started(run); break;
    case Where: text = run.cellKey.label(); break;
    case Environment: text = environmentName(run.env); break;
    default: text = displaytext::outcome(run, *m_finding);
    }
    return role == Qt::DisplayRole ? text : displaytext::toolTip(text);
}

QVariant RunModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList names{u"Started"_s, u"Cell"_s, u"Environment"_s, u"Result"_s};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? names.value(section) : QVariant();
}

} // namespace faultline
