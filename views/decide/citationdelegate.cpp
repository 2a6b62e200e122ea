#include "views/decide/citationdelegate.h"

#include "models/items/citationmodel.h"
#include "views/common/theme.h"

#include <QAbstractItemView>
#include <QPainter>

namespace faultline {
namespace {

constexpr QMargins padding(6, 4, 6, 4);

const Citation& citationAt(const QModelIndex& index)
{
    return static_cast<const CitationModel*>(index.model())->citations()[index.row()];
}

QString quoteOf(const Citation& citation)
{
    return citation.quote.isEmpty() ? QString() : u'“' + citation.quote + u'”';
}

} // namespace

void CitationDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Citation& citation = citationAt(index);
    const Colors& colors = Theme::colors();
    const QRect body = option.rect - padding;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colors.selection);
    }
    painter->setPen(colors.text);
    painter->setFont(option.font);
    painter->drawText(body.adjusted(0, option.fontMetrics.height(), 0, 0), Qt::TextWordWrap, quoteOf(citation));
    painter->setFont(Theme::bolder(option.font));
    painter->drawText(body, Qt::TextSingleLine, citation.label());
    QRect rest = body.adjusted(painter->fontMetrics().horizontalAdvance(citation.label()) + 10, 1, 0, 0);
    const CitationCheck check = static_cast<const CitationModel*>(index.model())->checkAt(index.row());
    painter->setFont(Theme::smaller(option.font));
    painter->setPen(check.fails()                               ? colors.failure
                    : check.status == CitationCheck::Status::Ok ? colors.good
                                                                : colors.muted);
    painter->drawText(rest, Qt::AlignRight, labelOf(check.status));
    rest.setRight(rest.right() - painter->fontMetrics().horizontalAdvance(labelOf(check.status)) - 10);
    if (!citation.borrowedFrom.isEmpty()) {
        painter->setPen(colors.muted);
        painter->drawText(
            rest, Qt::TextSingleLine,
            painter->fontMetrics().elidedText(u"from "_s + citation.borrowedFrom, Qt::ElideRight, rest.width()));
    }
    painter->restore();
}

QSize CitationDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QString quote = quoteOf(citationAt(index));
    const int width =
        static_cast<const QAbstractItemView*>(option.widget)->viewport()->width() - padding.left() - padding.right();
    const int quoteHeight =
        quote.isEmpty() ? 0 : option.fontMetrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, quote).height();
    return QSize(1, option.fontMetrics.height() + quoteHeight).grownBy(padding);
}

} // namespace faultline
