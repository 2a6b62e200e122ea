#include "models/items/runmodel.h"

#include "models/items/wording.h"

namespace faultline {

void RunModel::setRuns(const FindingPtr& finding, const std::optional<Place>& place)
{
    QList<Row> rows;
    for (const Run& run : finding ? finding->runs : QList<Run>()) {
        if (!place || run.place == *place) {
            rows.prepend({run, wording::outcome(run, *finding)});
        }
    }
    if (rows != m_rows) {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    }
}

int RunModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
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
    const auto& [run, outcome] = m_rows[index.row()];
    const QStringList columns{wording::time(run.started), run.place.label(), wording::environment(run.env), outcome};
    return role == Qt::DisplayRole ? columns[index.column()] : wording::toolTip(columns[index.column()]);
}

QVariant RunModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList names{u"Started"_s, u"Cell"_s, u"Environment"_s, u"Result"_s};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? names.value(section) : QVariant();
}

} // namespace faultline
