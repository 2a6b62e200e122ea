#pragma once

#include "models/domain/citation.h"

#include <QAbstractListModel>

namespace faultline {

class CitationModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setCitations(QList<Citation> citations);
    const QList<Citation>& citations() const { return m_citations; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QList<Citation> m_citations;
};

} // namespace faultline
