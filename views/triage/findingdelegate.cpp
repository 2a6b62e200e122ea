#include "views/triage/findingdelegate.h"

#include "models/items/findinglistmodel.h"
#include "views/common/glyphs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QPainter>
#include <QTextLayout>

namespace faultline {
namespace {

constexpr int padding = 8;
constexpr int lineGap = 2;
constexpr int rootIndent = 16;
constexpr int square = 8;
constexpr int squareStep = 10;

/// The text as one or two lines of this width, the second elided.
QStringList wrapped(const QString& text, const QFont& font, int width)
{
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QTextLine first = layout.createLine();
    first.setLineWidth(width);
    const int length = first.textLength();
    layout.endLayout();
    QStringList lines{text.left(length)};
    if (length < text.size()) {
        lines << QFontMetrics(font).elidedText(text.mid(length), Qt::ElideRight, width);
    }
    return lines;
}

/// Returns the width that is left.
int paintSquares(QPainter& painter, const QRect& line, const QList<CellState>& rows)
{
    // With too many toolchains for half the line, squares narrow rather than hide a failure.
    const qreal step = std::min<qreal>(squareStep, line.width() / 2.0 / std::max<qreal>(1, qreal(rows.size())));
    qreal left = line.right() + 1 - (step * qreal(rows.size()));
    const int widthLeft = int(left) - line.left() - padding;
    for (const CellState state : rows) {
        glyphs::paintMiniature(painter, QRectF(left, line.center().y() - 3, step * square / squareStep, square), state);
        left += step;
    }
    return widthLeft;
}

QString statusText(const Summary& summary)
{
    if (!summary.published) {
        return u"Set aside"_s;
    }
    return summary.status.standing == Standing::NotReproduced ? u"Not reproduced"_s : summary.status.label();
}

} // namespace

void FindingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto& [summary, underRoot] = static_cast<const FindingListModel*>(index.model())->at(index.row());
    const Colors& colors = Theme::colors();
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colors.selection);
        const bool focused = option.state.testFlag(QStyle::State_HasFocus);
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                          focused ? colors.accent : colors.faint);
    }
    painter->setPen(colors.line);
    painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());

    const QRect body =
        option.rect.adjusted(widgets::margin + (underRoot ? rootIndent : 0), padding, -padding, -padding);
    if (underRoot) {
        painter->fillRect(body.left() - 10, body.top(), 2, body.height(), colors.border);
    }
    QRect line(body.left(), body.top(), body.width(), option.fontMetrics.height());
    painter->setFont(option.font);
    painter->setPen(summary.published ? colors.text : colors.muted);
    for (const QString& text : wrapped(summary.title, option.font, body.width())) {
        painter->drawText(line, Qt::TextSingleLine, text);
        line.translate(0, line.height());
    }

    painter->setFont(Theme::smaller(option.font));
    const QFontMetrics small = painter->fontMetrics();
    painter->setPen(colors.muted);
    const QString id = underRoot ? u"same defect · "_s + summary.id : summary.id;
    painter->drawText(line.translated(0, lineGap), Qt::TextSingleLine,
                      small.elidedText(id, Qt::ElideMiddle, body.width()));

    line = QRect(body.left(), body.bottom() + 1 - small.height(), body.width(), small.height());
    line.setWidth(paintSquares(*painter, line, summary.rows));
    const QString status = small.elidedText(statusText(summary), Qt::ElideRight, line.width());
    painter->setPen(Theme::colorOf(summary.published ? toneOf(summary.status.standing) : Tone::Quiet));
    painter->drawText(line, Qt::TextSingleLine, status);
    if (summary.verdict) {
        line.setLeft(line.left() + small.horizontalAdvance(status));
        painter->setPen(colors.muted);
        painter->drawText(line, Qt::TextSingleLine,
                          small.elidedText(u" · "_s + labelOf(*summary.verdict), Qt::ElideRight, line.width()));
    }
    painter->restore();
}

QSize FindingDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const
{
    const int small = QFontMetrics(Theme::smaller(option.font)).height();
    return {1, (2 * (padding + option.fontMetrics.height() + lineGap + small))};
}

} // namespace faultline
