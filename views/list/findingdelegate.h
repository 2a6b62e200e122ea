#pragma once

#include <QStyledItemDelegate>

namespace faultline {

/// Paints the cells of `FindingListModel`. As a card, the title's cell also holds the id, the status and the verdict.
class FindingDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setCards(bool cards) { m_cards = cards; }
    int rowHeight(const QFont& font) const;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    bool m_cards = true;
};

} // namespace faultline
