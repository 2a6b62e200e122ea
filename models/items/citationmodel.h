#pragma once

#include "models/domain/spec/citationcheck.h"

#include <QAbstractListModel>

namespace faultline {

class CitationModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setCitations(QList<Citation> citations, QList<CitationCheck> checks = {});
    const QList<Citation>& citations() const { return m_citations; }

    CitationCheck checkAt(int row) const { return m_checks.value(row); }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QList<Citation> m_citations;
    QList<CitationCheck> m_checks;
};

} // namespace faultline
