#include "views/tickets/ticketspane.h"

#include "models/domain/finding/followup.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/workspace/edit/filingedits.h"
#include "views/common/banner.h"
#include "views/common/livefield.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"
#include "views/tickets/filingdialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QHeaderView>
#include <QUrl>

namespace faultline {

TicketsPane::TicketsPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_table(new TableView(u"filings"_s, u"Tickets"_s)),
      m_followUp(new Banner(u"followUp"_s, Tone::Warning))
{
    QPushButton* write = widgets::button(u"writeTicket"_s, u"Write a Ticket…"_s);
    QPushButton* add = widgets::button(u"addTicket"_s, u"Add…"_s, u"link"_s);
    QPushButton* change = widgets::button(u"editTicket"_s, u"Edit…"_s, u"link"_s);
    QPushButton* visit = widgets::button(u"visitTicket"_s, u"Open"_s, u"link"_s);
    QPushButton* remove = widgets::button(u"removeTicket"_s, u"Remove"_s, u"link"_s);
    QPushButton* sent = widgets::button(u"showSent"_s, u"What was sent…"_s, u"link"_s);
    QPushButton* record = widgets::button(u"recordDraft"_s, u"Record its id…"_s, u"link"_s);
    QWidget* sentBar = widgets::bar({sent, record, nullptr});
    QWidget* tableBar = widgets::bar({change, visit, add, nullptr, remove});
    QLineEdit* ids = widgets::lineField(u"tickets"_s, u"Filed already? Its id or address"_s);
    ids->setAccessibleName(u"Ids of tickets, with commas between them"_s);
    new LiveField(
        editor, ids, LiveField::Saving::WhenDone,
        [](const Finding& finding) { return ticketsLine(finding.values.tickets); }, edits::setTickets);
    setFocusProxy(write);
    auto* top = new QFrame;
    top->setProperty("role", u"bar"_s);
    QHBoxLayout* heading = widgets::row({widgets::heading(u"Ticket"_s), ids, write});
    heading->setContentsMargins(widgets::margin, widgets::gap, widgets::margin, widgets::gap);
    top->setLayout(heading);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(top);
    layout->addWidget(m_table);
    layout->addWidget(tableBar);
    layout->addWidget(m_followUp);
    layout->addWidget(sentBar);
    m_table->hide();
    tableBar->hide();
    sentBar->hide();

    const auto chosen = [this] { return m_filings.value(m_table->row()); };
    connect(write, &QPushButton::clicked, this, &TicketsPane::composeRequested);
    connect(add, &QPushButton::clicked, this, [this] { editFiling(m_editor, m_current.selectedId(), {}, {}, this); });
    connect(change, &QPushButton::clicked, this,
            [=, this] { editFiling(m_editor, m_current.selectedId(), chosen(), chosen(), this); });
    connect(m_table, &TableView::activated, change, &QPushButton::click);
    connect(visit, &QPushButton::clicked, this, [=] { QDesktopServices::openUrl(QUrl(addressOf(chosen()))); });
    connect(sent, &QPushButton::clicked, this, [=, this] { showWhatWasSent(chosen(), this); });
    connect(record, &QPushButton::clicked, change, &QPushButton::click);
    connect(remove, &QPushButton::clicked, this, [=, this] { m_editor.edit(edits::removeFiling(chosen())); });
    connect(m_followUp->addButton(u"copyFollowUp"_s, u"Copy"_s), &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_followUp->text()); });
    connect(m_table, &TableView::chosen, this, [=, this] {
        tableBar->setVisible(m_table->row() >= 0);
        visit->setEnabled(!addressOf(chosen()).isEmpty());
        sentBar->setVisible(!chosen().sent.isEmpty());
        record->setVisible(chosen().reference.isEmpty());
        const FindingPtr finding = m_current.finding();
        m_followUp->setText(finding ? followUpOf(chosen(), *finding, QDateTime::currentDateTime()).comment : QString());
    });
    connect(&current, &CurrentFinding::changed, this, &TicketsPane::refresh);
}

void TicketsPane::showEvent(QShowEvent*)
{
    refresh();
}

void TicketsPane::refresh()
{
    const FindingPtr finding = m_current.finding();
    if (!finding || !isVisible()) {
        return;
    }
    if (std::exchange(m_filings, filingsOf(*finding)).isEmpty() && m_filings.isEmpty()) {
        return;
    }
    const auto at = [finding, filings = m_filings, now = QDateTime::currentDateTime()](qsizetype row,
                                                                                       qsizetype column) {
        const Filing& filing = filings[row];
        return Table::Entry{QStringList{filing.vendor ? labelOf(*filing.vendor) : QString(), shortIdOf(filing),
                                        labelOf(filing.state), followUpOf(filing, *finding, now).flag}[column]};
    };
    m_table->setTable(
        {.columns = {u"Tracker"_s, u"Id"_s, u"State"_s, u"Follow up"_s}, .rows = m_filings.size(), .at = at});
    // The table is as tall as its rows, since the whole record scrolls.
    m_table->setFixedHeight(m_table->horizontalHeader()->sizeHint().height() + m_table->verticalHeader()->length() + 2);
    m_table->setVisible(!m_filings.isEmpty());
}

} // namespace faultline
