#include "views/list/findingdelegate.h"

#include "models/items/displaytext.h"
#include "models/items/findinglistmodel.h"
#include "models/state/currentfinding.h"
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
constexpr int tableRowHeight = 38; ///< This fits a miniature matrix of eight rows.

/// Wraps the text into one or two lines of this width, and elides the second.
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

QColor statusColor(const Summary& summary)
{
    return Theme::colorOf(summary.published ? toneOf(summary.status) : Tone::Quiet);
}

void paintUnreadDot(QPainter& painter, QPointF centre)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::colors().accent);
    painter.drawEllipse(centre, 3, 3);
    painter.restore();
}

QString starredTitle(const Summary& summary)
{
    return summary.has({FacetKind::Is, u"starred"_s}) ? u"★ "_s + summary.title : summary.title;
}

/// Returns the line under the title. It says why the finding stands where it does, if the order is not evident.
QString subtitleOf(const Summary& summary, FindingListModel::Column order)
{
    QString reason;
    if (order == FindingListModel::Changed && summary.changed.isValid()) {
        reason = displaytext::time(summary.changed).sliced(5);
    } else if (order == FindingListModel::Priority) {
        reason = displaytext::priority(summary);
    }
    return reason.isEmpty() ? summary.id : reason + u" · "_s + summary.id;
}

void paintCard(QPainter& painter, const QRect& body, const Summary& summary, FindingListModel::Column order)
{
    const QFont font = painter.font();
    QRect line(body.left(), body.top(), body.width(), painter.fontMetrics().height());
    for (const QString& text : wrapped(starredTitle(summary), font, body.width())) {
        painter.drawText(line, Qt::TextSingleLine, text);
        line.translate(0, line.height());
    }

    painter.setFont(Theme::smaller(font));
    const QFontMetrics small = painter.fontMetrics();
    painter.setPen(Theme::colors().muted);
    const QString subtitle = subtitleOf(summary, order);
    painter.drawText(
        line.translated(0, lineGap), Qt::TextSingleLine,
        small.elidedText(subtitle, subtitle == summary.id ? Qt::ElideMiddle : Qt::ElideRight, body.width()));

    line = QRect(body.left(), body.bottom() + 1 - small.height(), body.width(), small.height());
    const QString status = small.elidedText(displaytext::status(summary), Qt::ElideRight, line.width());
    painter.setPen(statusColor(summary));
    painter.drawText(line, Qt::TextSingleLine, status);
    line.setLeft(line.left() + small.horizontalAdvance(status));
    if (summary.verdict) {
        const QString verdict = small.elidedText(u" · "_s + labelOf(*summary.verdict), Qt::ElideRight, line.width());
        painter.setPen(Theme::colorOf(*summary.verdict));
        painter.drawText(line, Qt::TextSingleLine, verdict);
        line.setLeft(line.left() + small.horizontalAdvance(verdict));
    }
    const auto has = [&](FacetKind kind, const QString& value) { return summary.facets.contains({kind, value}); };
    const QString warning = has(FacetKind::Is, u"conflict"_s)     ? u" · Conflict"_s
                            : has(FacetKind::Verdict, u"stale"_s) ? u" · Stale verdict"_s
                                                                  : QString();
    const QString rest = warning + (has(FacetKind::Is, u"overruled"_s) ? u" · Overruled"_s : QString());
    painter.setPen(warning.isEmpty() ? Theme::colors().muted : Theme::colors().warning);
    painter.drawText(line, Qt::TextSingleLine, small.elidedText(rest, Qt::ElideRight, line.width()));
}

} // namespace

int FindingDelegate::rowHeight(const QFont& font) const
{
    const int line = QFontMetrics(font).height();
    return m_drawsCards ? 2 * (padding + line + lineGap + QFontMetrics(Theme::smaller(font)).height())
                        : std::max(tableRowHeight, line + padding);
}

void FindingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto* model = static_cast<const FindingListModel*>(index.model());
    const Summary& summary = model->at(index.row());
    const bool isTitle = index.column() == FindingListModel::Title;
    const Colors& colors = Theme::colors();
    painter->save();
    painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? colors.selection : colors.base);
    if (isTitle && summary.id == m_current.selectedId()) {
        painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                          option.widget->hasFocus() ? colors.accent : colors.faint);
    }
    painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, colors.line);

    const int above = m_drawsCards ? padding : 3;
    QRect body =
        option.rect.adjusted(isTitle ? widgets::margin : padding - 2, above, m_drawsCards ? 0 : -padding, -above);
    if (isTitle && model->isUnderRoot(index.row())) {
        body.setLeft(body.left() + rootIndent);
        painter->fillRect(body.left() - 10, body.top(), 2, body.height(), colors.border);
    }
    const bool isUnread = isTitle && summary.has({FacetKind::Is, u"unread"_s});
    if (isUnread) {
        paintUnreadDot(*painter, {option.rect.left() + 7.0,
                                  m_drawsCards ? body.top() + (option.fontMetrics.height() / 2.0) : body.center().y()});
    }
    painter->setFont(Theme::unshaped(isUnread ? Theme::bolder(option.font) : option.font));
    painter->setPen(summary.published && isTitle ? colors.text : colors.muted);
    if (index.column() == FindingListModel::Matrix) {
        glyphs::paintMiniature(*painter, body, summary);
    } else if (m_drawsCards) {
        paintCard(*painter, body, summary, model->sorting().first);
    } else {
        if (index.column() == FindingListModel::Status) {
            painter->setPen(statusColor(summary));
        } else if (index.column() == FindingListModel::Verdict && summary.verdict) {
            painter->setPen(Theme::colorOf(*summary.verdict));
        }
        const Qt::TextElideMode cut = index.column() == FindingListModel::Id ? Qt::ElideMiddle : Qt::ElideRight;
        painter->drawText(body, int(Qt::AlignVCenter) | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(isTitle ? starredTitle(summary) : index.data().toString(),
                                                            cut, body.width()));
    }
    painter->restore();
}

} // namespace faultline
