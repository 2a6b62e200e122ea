#pragma once

#include <QStyledItemDelegate>

namespace faultline {

/// Paints a row of `CitationModel`, with the passage's location above the whole quote.
class CitationDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace faultline
