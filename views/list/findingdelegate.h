#pragma once

#include <QStyledItemDelegate>

namespace faultline {

class Desk;

/// Paints the cells of `FindingListModel`. As a card, the title's cell also holds the id, the status and the verdict.
class FindingDelegate : public QStyledItemDelegate
{
public:
    FindingDelegate(const Desk& desk, QObject* parent) : QStyledItemDelegate(parent), m_desk(desk) {}

    void setMatrices(bool cards) { m_packedMatrices = cards; }
    int rowHeight(const QFont& font) const;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const Desk& m_desk;
    bool m_packedMatrices = true;
};

} // namespace faultline
