#include "views/tickets/tickettable.h"

#include "models/domain/tracking/publicticket.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace faultline {
namespace {

constexpr int ticketPadding = 6;

QString textOfTicket(const TicketRow& row, TicketColumn column, const QDateTime& now)
{
    switch (column) {
    case TicketColumn::Tracker: return row.trackerLabel();
    case TicketColumn::Id: return shortIdOf(row.filing);
    case TicketColumn::State: return labelOf(row.filing.state);
    case TicketColumn::Age: return ageInWords(row.filing.opened, now);
    case TicketColumn::FollowUp: return row.followUp.flag;
    case TicketColumn::Finding: break;
    }
    return row.findingTitle;
}

/// Paints a ticket in the manner of the list of findings, with two lines for its finding.
class TicketDelegate : public QStyledItemDelegate
{
public:
    explicit TicketDelegate(TicketTable* table) : QStyledItemDelegate(table), m_table(*table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const TicketRow& row = m_table.rows()[index.row()];
        const Colors& colors = Theme::colors();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->fillRect(option.rect, isSelected ? colors.selection : colors.base);
        painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, colors.line);
        if (isSelected && index.column() == 0) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                              m_table.hasFocus() ? colors.accent : colors.faint);
        }
        const QRect body = option.rect.adjusted(index.column() == 0 ? widgets::margin : 5, ticketPadding - 2,
                                                -ticketPadding, 1 - ticketPadding);
        const QString text = index.data().toString();
        painter->setFont(option.font);
        painter->setPen(colors.text);
        switch (TicketColumn(index.column())) {
        case TicketColumn::Tracker:
        case TicketColumn::Age: painter->setPen(colors.muted); [[fallthrough]];
        case TicketColumn::Id: paintLine(*painter, body, text, Qt::AlignVCenter, Qt::ElideMiddle); break;
        case TicketColumn::State:
            painter->setPen(row.filing.state <= Filing::State::Confirmed ? colors.text
                                                                         : Theme::colorOf(toneOf(row.filing.state)));
            paintLine(*painter, body, text, Qt::AlignVCenter, Qt::ElideRight);
            break;
        case TicketColumn::FollowUp:
            painter->setPen(colors.warning);
            painter->drawText(body, int(Qt::AlignVCenter) | Qt::TextWordWrap, text);
            break;
        case TicketColumn::Finding:
            paintLine(*painter, body, text, Qt::AlignTop, Qt::ElideRight);
            painter->setFont(Theme::smaller(option.font));
            painter->setPen(colors.muted);
            paintLine(*painter, body, row.findingId + u" · "_s + row.status.label(), Qt::AlignBottom, Qt::ElideMiddle);
            break;
        }
        painter->restore();
    }

private:
    static void paintLine(QPainter& painter, const QRect& body, const QString& text, Qt::AlignmentFlag alignment,
                          Qt::TextElideMode cut)
    {
        painter.drawText(body, int(alignment) | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, cut, body.width()));
    }

    const TicketTable& m_table;
};

} // namespace

Tone toneOf(Filing::State state)
{
    return state == Filing::State::FixMerged || state == Filing::State::FixShipped ? Tone::Good : Tone::Quiet;
}

TicketTable::TicketTable(QWidget* parent) : TableView(u"allTickets"_s, u"All tickets"_s, parent)
{
    setItemDelegate(new TicketDelegate(this));
    setMainColumn(int(TicketColumn::Finding));
    verticalHeader()->setDefaultSectionSize(2 * (fontMetrics().height() + ticketPadding));
    horizontalHeader()->setObjectName(u"ticketColumns"_s);
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicator(int(TicketColumn::FollowUp), Qt::AscendingOrder);
    // A click on a column's head would also select that column.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { setRows(m_rows); });
}

std::optional<TicketRow> TicketTable::chosenRow() const
{
    return row() >= 0 && row() < m_rows.size() ? std::optional(m_rows[row()]) : std::nullopt;
}

void TicketTable::setRows(QList<TicketRow> rows)
{
    const TicketRow before = chosenRow().value_or(TicketRow());
    const int scrolled = verticalScrollBar()->value();
    sortTickets(rows, TicketColumn(horizontalHeader()->sortIndicatorSection()),
                horizontalHeader()->sortIndicatorOrder());
    m_rows = std::move(rows);
    const auto at = [shown = m_rows, now = QDateTime::currentDateTime()](qsizetype index, qsizetype column) {
        return Table::Entry{textOfTicket(shown[index], TicketColumn(column), now)};
    };
    setTable({.columns = {u"Tracker"_s, u"Id"_s, u"State"_s, u"Age"_s, u"Follow up"_s, u"Finding"_s},
              .rows = m_rows.size(),
              .at = at});
    sizeColumns();
    verticalScrollBar()->setValue(scrolled);
    auto same = std::ranges::find_if(m_rows, [&](const TicketRow& each) {
        return each.findingId == before.findingId && each.filing.reference == before.filing.reference &&
               each.filing.vendor == before.filing.vendor;
    });
    if (same == m_rows.end()) {
        same = std::ranges::find(m_rows, before.findingId, &TicketRow::findingId); // Its id may just have been edited.
    }
    if (same != m_rows.end()) {
        setCurrentIndex(model()->index(int(same - m_rows.begin()), 0));
    }
}

/// Gives the columns widths that do not change with the filter.
void TicketTable::sizeColumns()
{
    const QStringList widest{u"GCC Bugzilla  "_s, u"ROCm/llvm-project#0000"_s, u"fix shipped"_s, u"23 months"_s,
                             u"fixed in LLVM, AFAR"_s};
    for (int column = 0; column < widest.size(); ++column) {
        setColumnWidth(column, fontMetrics().horizontalAdvance(widest[column]) + (3 * ticketPadding));
    }
}

} // namespace faultline
