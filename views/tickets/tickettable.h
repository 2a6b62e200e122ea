#pragma once

#include "models/domain/tracking/ticketrow.h"
#include "views/common/tableview.h"
#include "views/common/theme.h"

namespace faultline {

Tone toneOf(Filing::State state);

/// Lists tickets, and sorts them by the column whose head is clicked.
class TicketTable : public TableView
{
    Q_OBJECT

public:
    explicit TicketTable(QWidget* parent = nullptr);

    /// Keeps the same ticket selected if it is still among them.
    void setRows(QList<TicketRow> rows);
    /// Returns the rows in the order in which they are shown.
    const QList<TicketRow>& rows() const { return m_rows; }
    std::optional<TicketRow> chosenRow() const;

private:
    void sizeColumns();

    QList<TicketRow> m_rows;
};

} // namespace faultline
