#pragma once

#include "models/domain/finding.h"

#include <QAbstractListModel>

namespace faultline {

/// Findings by id, with those of one defect under their root.
class FindingListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    struct Row {
        Summary summary;
        bool underRoot = false;

        bool operator==(const Row&) const = default;
    };
    struct Filter {
        QString family; ///< One that fails. Empty for any.
        std::optional<Standing> standing;
    };

    using QAbstractListModel::QAbstractListModel;

    void setSummaries(QList<Summary> summaries);
    void setFilter(const Filter& filter);

    const Row& at(int row) const { return m_rows[row]; }
    QModelIndex indexOf(const QString& id) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void rebuild();

    QList<Summary> m_summaries;
    Filter m_filter;
    QList<Row> m_rows;
};

} // namespace faultline
