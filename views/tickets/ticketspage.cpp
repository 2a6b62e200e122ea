#include "views/tickets/ticketspage.h"

#include "models/state/notifier.h"
#include "models/state/tickets/ticketlist.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/tickets/ticketdetails.h"
#include "views/tickets/tickettable.h"
#include "views/tickets/updatedialog.h"

#include <QCheckBox>
#include <QKeyEvent>

namespace faultline {
namespace {

QString countOfTickets(const QList<TicketRow>& shown, qsizetype all)
{
    const qsizetype flagged = std::ranges::count_if(shown, &TicketRow::needsFollowUp);
    const QString count = (shown.size() == all ? QString() : u"%1 of "_s.arg(shown.size())) + counted(all, u"ticket");
    return flagged == 0 ? count : u"%1 · %2 to follow up"_s.arg(count).arg(flagged);
}

} // namespace

TicketsPage::TicketsPage(TicketList& tickets, Editor& editor, Notifier& notifier, QWidget* parent)
    : QWidget(parent),
      m_tickets(tickets),
      m_editor(editor),
      m_notifier(notifier),
      m_empty(new QWidget),
      m_body(new QWidget),
      m_words(widgets::lineField(u"ticketWords"_s, u"Filter by id or finding"_s)),
      m_tracker(widgets::choice(u"ticketTracker"_s, u"Tracker"_s)),
      m_state(widgets::choice(u"ticketStates"_s, u"State"_s)),
      m_onlyFollowUps(new QCheckBox(u"Only those &to follow up"_s)),
      m_count(widgets::label(u"ticketCount"_s, u"muted"_s)),
      m_update(widgets::button(u"updateStates"_s, u"&Update states…"_s, u"primary"_s)),
      m_table(new TicketTable),
      m_details(new TicketDetails(editor, notifier))
{
    QPushButton* triage = widgets::button(u"goToFindings"_s, u"Go to the findings"_s, u"primary"_s);
    m_empty->setObjectName(u"noTickets"_s);
    widgets::fillEmptyPage(
        m_empty, u"No filed tickets yet"_s,
        u"Select a finding and press F9 to write a ticket, and record its id once you have filed it.\n"
        "This page then lists them all, and says which need a follow-up."_s,
        {triage});
    auto* line = new QFrame;
    line->setProperty("role", u"bar"_s);
    line->setFixedHeight(1);
    QVBoxLayout* column = widgets::stack(m_body);
    column->addWidget(makeBar());
    column->addWidget(line);
    column->addWidget(widgets::splitter(Qt::Horizontal, {m_table, widgets::scrolling(m_details)}, {1040, 400}), 1);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_body);
    m_empty->hide();
    setFocusProxy(m_table);

    connect(triage, &QPushButton::clicked, this, &TicketsPage::triageRequested);
    connect(m_table, &TableView::chosen, this, [this] { m_details->setTicket(m_table->chosenRow()); });
    connect(m_table, &TableView::activated, this, [this](const QModelIndex& index) {
        emit findingRequested(QString(m_table->rows()[index.row()].findingId));
    });
    connect(m_details, &TicketDetails::findingRequested, this, &TicketsPage::findingRequested);
    connect(&tickets, &TicketList::changed, this, &TicketsPage::showTickets);
}

QWidget* TicketsPage::makeBar()
{
    m_words->setAccessibleName(u"Filter"_s);
    m_words->setClearButtonEnabled(true);
    m_words->setMaximumWidth(fontMetrics().averageCharWidth() * 40);
    m_onlyFollowUps->setObjectName(u"onlyFollowUps"_s);
    m_state->addItem(u"All states"_s);
    for (const EnumName<Filing::State>& word : enumNames(Filing::State{})) {
        m_state->addItem(capitalised(word.label.toString()), word.key.toString());
    }
    m_update->setToolTip(u"Asks GitHub and GCC Bugzilla about the listed tickets, and proposes changes."_s);
    connect(m_words, &QLineEdit::textChanged, this, &TicketsPage::showTickets);
    connect(m_words, &QLineEdit::returnPressed, this, [this] { m_table->setFocus(); });
    connect(m_tracker, &QComboBox::activated, this, &TicketsPage::showTickets);
    connect(m_state, &QComboBox::activated, this, &TicketsPage::showTickets);
    connect(m_onlyFollowUps, &QCheckBox::toggled, this, &TicketsPage::showTickets);
    connect(m_update, &QPushButton::clicked, this, &TicketsPage::updateStates);
    QWidget* bar = widgets::bar({m_words, m_tracker, m_state, m_onlyFollowUps, nullptr, m_count, m_update});
    bar->layout()->setContentsMargins(widgets::margin, widgets::gap, widgets::margin, widgets::gap);
    bar->layout()->setSpacing(widgets::gap);
    static_cast<QBoxLayout*>(bar->layout())->setStretchFactor(m_words, 1);
    return bar;
}

bool TicketsPage::event(QEvent* event)
{
    // Ctrl+F leads to this page's filter, and not to the menu's search of a program that is out of sight.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (isKey && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find)) {
        m_words->setFocus();
        m_words->selectAll();
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void TicketsPage::showEvent(QShowEvent*)
{
    m_tickets.setOnScreen(true);
}

void TicketsPage::hideEvent(QHideEvent*)
{
    m_tickets.setOnScreen(false);
}

void TicketsPage::showTickets()
{
    QList<TicketRow> rows = m_tickets.rows();
    const qsizetype all = rows.size();
    const bool isLoading = m_tickets.isLoading();
    QStringList trackers;
    for (const TicketRow& row : std::as_const(rows)) {
        appendOnce(trackers, row.trackerLabel());
    }
    trackers.sort();
    widgets::offer(m_tracker, QStringList{u"All trackers"_s} + trackers);

    const TicketFilter filter{m_words->text(), m_tracker->currentIndex() > 0 ? m_tracker->currentText() : QString(),
                              fromKey<Filing::State>(m_state->currentData().toString()), m_onlyFollowUps->isChecked()};
    rows.removeIf([&](const TicketRow& row) { return !filter.admits(row); });
    m_count->setText(isLoading ? u"Reading the tickets…"_s : countOfTickets(rows, all));
    m_update->setEnabled(!isLoading && !rows.isEmpty());
    // While the list first fills, a selection that the user has not moved stays on top.
    const bool staysOnTop = !m_hasBeenComplete && m_table->row() <= 0;
    m_hasBeenComplete = m_hasBeenComplete || !isLoading;
    m_table->setRows(rows);
    if (staysOnTop) {
        m_table->setCurrentIndex(m_table->model()->index(0, 0));
    }
    widgets::adviseWhenEmpty(m_table, isLoading ? QString() : u"No ticket passes the filter."_s);
    const bool hasNone = all == 0 && !isLoading;
    m_body->setHidden(hasNone);
    m_empty->setVisible(hasNone);
}

void TicketsPage::updateStates()
{
    auto* dialog = new UpdateDialog(m_table->rows(), m_editor, this);
    connect(dialog, &UpdateDialog::applied, this, [this](const QString& message, bool isComplete) {
        if (isComplete) {
            m_notifier.showStatus(message + u" Ctrl+Z undoes that."_s);
        } else {
            m_notifier.showNotice(message);
        }
    });
    m_table->setFocus();
    dialogs::open(dialog);
}

} // namespace faultline
