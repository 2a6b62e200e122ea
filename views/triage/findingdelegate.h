#pragma once

#include <QStyledItemDelegate>

namespace faultline {

/// Paints a row of `FindingListModel`: the title on two lines, the id, then status, verdict and a square per toolchain.
class FindingDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace faultline
