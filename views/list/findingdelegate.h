#pragma once

#include <QStyledItemDelegate>

namespace faultline {

class CurrentFinding;

/// Paints the cells of `FindingListModel`. As a card, the title's cell also holds the id, the status and the verdict.
class FindingDelegate : public QStyledItemDelegate
{
public:
    FindingDelegate(const CurrentFinding& current, QObject* parent) : QStyledItemDelegate(parent), m_current(current) {}

    void setDrawsCards(bool cards) { m_drawsCards = cards; }
    int rowHeight(const QFont& font) const;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const CurrentFinding& m_current;
    bool m_drawsCards = true;
};

} // namespace faultline
