#include "views/tickets/ticketspane.h"

#include "models/domain/finding/followup.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/workspace/ticketing.h"
#include "views/common/banner.h"
#include "views/common/formdialog.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QUrl>

namespace faultline {

TicketsPane::TicketsPane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_table(new TableView(u"filings"_s, u"Tickets"_s)),
      m_followUp(new Banner(u"followUp"_s, Tone::Warning))
{
    QPushButton* write = widgets::button(u"writeTicket"_s, u"Write a ticket…"_s, u"primary"_s);
    QPushButton* add = widgets::button(u"addTicket"_s, u"Add…"_s, u"link"_s);
    QPushButton* change = widgets::button(u"editTicket"_s, u"Edit…"_s, u"link"_s);
    QPushButton* visit = widgets::button(u"visitTicket"_s, u"Open"_s, u"link"_s);
    QPushButton* remove = widgets::button(u"removeTicket"_s, u"Remove"_s, u"link"_s);
    widgets::adviseWhenEmpty(m_table, u"No ticket yet. Write one from the evidence, or add one that is filed."_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({write, nullptr, add, change, visit, remove}));
    layout->addWidget(m_table, 1);
    layout->addWidget(m_followUp);

    const auto chosen = [this] { return m_filings.value(m_table->row()); };
    connect(write, &QPushButton::clicked, this, &TicketsPane::composeRequested);
    connect(add, &QPushButton::clicked, this, [this] { edit(m_editor, m_current.selectedId(), {}, {}, this); });
    connect(change, &QPushButton::clicked, this,
            [=, this] { edit(m_editor, m_current.selectedId(), chosen(), chosen(), this); });
    connect(m_table, &TableView::activated, change, &QPushButton::click);
    connect(visit, &QPushButton::clicked, this, [=] { QDesktopServices::openUrl(QUrl(chosen().url)); });
    connect(remove, &QPushButton::clicked, this, [=, this] { m_editor.edit(edits::removeFiling(chosen())); });
    connect(m_followUp->addButton(u"copyFollowUp"_s, u"Copy"_s), &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_followUp->text()); });
    connect(m_table, &TableView::chosen, this, [=, this] {
        change->setEnabled(m_table->row() >= 0);
        remove->setEnabled(m_table->row() >= 0);
        visit->setEnabled(chosen().url.startsWith(u"http"));
        m_followUp->setText(m_current.finding() ? followUpOf(chosen(), *m_current.finding()).comment : QString());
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
    m_filings = filingsOf(*finding);
    const auto at = [finding, filings = m_filings](qsizetype row, qsizetype column) {
        const Filing& filing = filings[row];
        return Table::Entry{QStringList{filing.vendor ? labelOf(*filing.vendor) : QString(), filing.reference,
                                        labelOf(filing.state), followUpOf(filing, *finding).flag}[column]};
    };
    m_table->setTable(
        {.columns = {u"Tracker"_s, u"Id"_s, u"State"_s, u"Follow up"_s}, .rows = m_filings.size(), .at = at});
}

void TicketsPane::edit(Editor& editor, const QString& id, const Filing& start, const std::optional<Filing>& before,
                       QWidget* parent)
{
    auto* dialog = new FormDialog(before ? u"Edit Ticket"_s : u"Add Ticket"_s, u"Save"_s, parent);
    QLineEdit* reference =
        dialog->addLine(u"&Id"_s, u"reference"_s, start.reference, u"Such as PR110270 or OLCFHELP-26859"_s);
    QComboBox* tracker = widgets::choice(u"tracker"_s, u"Tracker"_s);
    QComboBox* state = widgets::choice(u"state"_s, u"State"_s);
    tracker->addItem(u"By its id"_s);
    for (const EnumName<Vendor>& word : enumNames(Vendor{})) {
        tracker->addItem(word.label.toString());
    }
    for (const EnumName<Filing::State>& word : enumNames(Filing::State{})) {
        state->addItem(capitalised(word.label.toString()));
    }
    tracker->setCurrentIndex(start.vendor ? int(*start.vendor) + 1 : 0);
    state->setCurrentIndex(int(start.state));
    dialog->form().addRow(u"&Tracker"_s, tracker);
    dialog->form().addRow(u"&State"_s, state);
    QLineEdit* url = dialog->addLine(u"&Address"_s, u"url"_s, start.url, u"If it has one"_s);
    reference->setFocus();
    dialog->present([=, &editor](const FormDialog::Done& done) {
        Filing filing = Filing::of(reference->text().simplified());
        filing.vendor = tracker->currentIndex() == 0 ? filing.vendor : Vendor(tracker->currentIndex() - 1);
        filing.url = url->text().trimmed().isEmpty() ? filing.url : url->text().trimmed();
        filing.state = Filing::State(state->currentIndex());
        editor.edit({id}, edits::setFiling(before, filing), dialog, done);
    });
}

} // namespace faultline
