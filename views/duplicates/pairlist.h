#pragma once

#include "models/domain/duplicates/likelyduplicates.h"
#include "views/common/tableview.h"

namespace faultline {

/// Lists pairs of likely duplicates, each with both titles and the reason.
class PairList : public TableView
{
    Q_OBJECT

public:
    explicit PairList(QWidget* parent = nullptr);

    void setPairs(const QList<DuplicatePair>& pairs, qsizetype chosenRow);
    const QList<DuplicatePair>& pairs() const { return m_pairs; }

signals:
    /// The user has moved to this row.
    void picked(int row);

protected:
    /// Letters are the page's commands, so they must not move the selection.
    void keyboardSearch(const QString&) override {}
    void keyPressEvent(QKeyEvent* event) override;

private:
    QList<DuplicatePair> m_pairs;
    bool m_isSetting = false;
};

} // namespace faultline
