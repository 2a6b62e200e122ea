#include "views/tickets/duplicatesearch.h"

#include "models/domain/tracking/searchwords.h"
#include "models/state/editor.h"
#include "models/workspace/edit/filingedits.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"

#include <QDesktopServices>
#include <QScrollBar>

namespace faultline {
namespace {

QString countOfFound(const FoundTickets& found)
{
    const qsizetype shown = found.tickets.size();
    const QString count = found.total.value_or(0) > shown
                              ? u"%1 of %2"_s.arg(shown).arg(counted(found.total.value_or(0), u"ticket"))
                              : counted(shown, u"ticket");
    return found.isIncomplete ? count + u". The tracker ran out of time, so there may be more."_s : count;
}

} // namespace

DuplicateSearch::DuplicateSearch(Subject subject, Editor& editor, QWidget* parent)
    : QDialog(parent),
      m_subject(std::move(subject)),
      m_editor(editor),
      m_trackers(trackersToSearch(m_subject.tracker)),
      m_tracker(widgets::choice(u"searchTracker"_s, u"Tracker"_s)),
      m_words(widgets::lineField(u"searchWords"_s, u"Words that a report of this bug would have"_s)),
      m_query(widgets::paragraph(u"searchQuery"_s, u"muted"_s)),
      m_send(widgets::button(u"search"_s, u"&Search"_s, u"primary"_s)),
      m_error(new Banner(u"searchError"_s, Tone::Failure)),
      m_results(new TableView(u"duplicates"_s, u"Tickets that were found"_s)),
      m_count(widgets::label(u"searchCount"_s, u"muted"_s)),
      m_more(widgets::button(u"moreResults"_s, u"Show &more"_s, u"link"_s))
{
    setWindowTitle(u"Search for Duplicates"_s);
    auto* closed = new Banner(u"noPublicSearch"_s, Tone::Quiet);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(widgets::margin, widgets::margin, widgets::margin, widgets::margin);
    layout->setSpacing(widgets::gap);
    layout->addWidget(closed);
    layout->addLayout(makeForm());
    layout->addWidget(m_error);
    layout->addWidget(m_results, 1);
    layout->addLayout(makeButtons());
    if (!PublicTracker::of(m_subject.tracker)) {
        closed->setText(u"%1's tracker has no public search. Its compilers are partly made from LLVM, so the bug may "
                        "have been reported there."_s.arg(labelOf(m_subject.tracker)));
    }
    m_results->setMainColumn(3);

    connect(m_tracker, &QComboBox::activated, this, &DuplicateSearch::proposeWords);
    connect(m_words, &QLineEdit::textChanged, this, &DuplicateSearch::showQuery);
    connect(m_words, &QLineEdit::returnPressed, m_send, &QPushButton::click);
    connect(m_send, &QPushButton::clicked, this, &DuplicateSearch::searchOrStop);
    connect(m_more, &QPushButton::clicked, &m_search, &trackers::TicketSearch::fetchMore);
    connect(&m_search, &trackers::TicketSearch::changed, this, &DuplicateSearch::showResults);
    connect(this, &QDialog::finished, &m_search, &trackers::TicketSearch::cancel);
    proposeWords();
    showResults();
    m_words->setFocus();
    dialogs::introduce(
        this, u"See whether the bug has been reported already. Only the words below are sent to the tracker."_s);
    resize(900, 580);
}

QLayout* DuplicateSearch::makeForm()
{
    for (const PublicTracker& tracker : std::as_const(m_trackers)) {
        m_tracker->addItem(tracker.label());
    }
    QFormLayout* form = widgets::form();
    form->addRow(widgets::labelFor(u"&Tracker"_s, m_tracker), widgets::row({m_tracker, nullptr}));
    form->addRow(widgets::labelFor(u"&Words"_s, m_words), widgets::row({m_words, m_send}));
    m_query->setMinimumHeight(m_query->fontMetrics().lineSpacing() * 2);
    m_query->setAlignment(Qt::AlignTop);
    form->addRow(QString(), m_query);
    return form;
}

QLayout* DuplicateSearch::makeButtons()
{
    QPushButton* visit = widgets::button(u"visitDuplicate"_s, u"&Open in the browser"_s);
    QPushButton* keep = widgets::button(u"recordDuplicate"_s, u"&Record as this finding's ticket"_s);
    QPushButton* close = widgets::button(u"cancel"_s, u"Close"_s);
    connect(visit, &QPushButton::clicked, this, [this] {
        if (const std::optional<RemoteTicket> ticket = chosenTicket()) {
            QDesktopServices::openUrl(QUrl(ticket->id.address()));
        }
    });
    connect(m_results, &TableView::activated, visit, &QPushButton::click);
    connect(keep, &QPushButton::clicked, this, &DuplicateSearch::record);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_results, &TableView::chosen, this, [this, visit, keep] {
        visit->setEnabled(m_results->row() >= 0);
        keep->setEnabled(m_results->row() >= 0);
    });
    return widgets::row({m_count, m_more, nullptr, visit, keep, close});
}

PublicTracker DuplicateSearch::chosenTracker() const
{
    return m_trackers.value(m_tracker->currentIndex());
}

std::optional<RemoteTicket> DuplicateSearch::chosenTicket() const
{
    const QList<RemoteTicket>& tickets = m_search.found().tickets;
    const int row = m_results->row();
    return row >= 0 && row < tickets.size() ? std::optional(tickets[row]) : std::nullopt;
}

void DuplicateSearch::proposeWords()
{
    if (!m_words->isModified()) {
        const QString words = searchWordsOf(m_subject.tellingLine, chosenTracker());
        m_words->setText(words.isEmpty() ? searchWordsOfConstructs(m_subject.constructs, chosenTracker()) : words);
        m_words->setCursorPosition(0);
    }
    showQuery();
}

void DuplicateSearch::showQuery()
{
    const PublicTracker tracker = chosenTracker();
    const Result<QString> query = searchQueryOf(m_words->text(), tracker);
    m_send->setEnabled(query.has_value() || m_search.isBusy());
    m_send->setText(m_search.isBusy() ? u"&Stop"_s : u"&Search"_s);
    if (!query) {
        m_query->setText(query.error().message);
        return;
    }
    const trackers::Site site = tracker.isOnGitHub() ? trackers::Site::GitHub : trackers::Site::Bugzilla;
    const QString token = trackers::tokenFor(site).variable;
    m_query->setText(u"Search sends “%1” to %2%3. %4"_s.arg(
        *query, trackers::baseAddressOf(site).value_or(QUrl()).host(),
        token.isEmpty() ? QString() : u", with the token in "_s + token,
        tracker.isOnGitHub() ? u"A ticket must have all the words."_s
                             : u"A ticket's title must have exactly this phrase, so keep it short."_s));
}

void DuplicateSearch::searchOrStop()
{
    if (m_search.isBusy()) {
        m_search.cancel();
    } else if (const Result<QString> query = searchQueryOf(m_words->text(), chosenTracker())) {
        m_searchedTracker = chosenTracker().label();
        m_search.start(chosenTracker(), *query);
    }
}

void DuplicateSearch::showResults()
{
    const FoundTickets& found = m_search.found();
    const auto at = [tickets = found.tickets, now = QDateTime::currentDateTime()](qsizetype row, qsizetype column) {
        const RemoteTicket& ticket = tickets[row];
        return Table::Entry{
            QStringList{ticket.id.reference(), ticket.remark, ageInWords(ticket.created, now), ticket.title}[column]};
    };
    const int scrolled = m_results->verticalScrollBar()->value();
    m_results->setTable(
        {.columns = {u"Id"_s, u"State"_s, u"Age"_s, u"Title"_s}, .rows = found.tickets.size(), .at = at});
    m_results->setColumnWidth(1,
                              fontMetrics().horizontalAdvance(u"RESOLVED DUPLICATE of PR000000"_s) + widgets::margin);
    m_results->verticalScrollBar()->setValue(scrolled);
    QString advice = u"No ticket in %1 has these words. Try fewer words, or others."_s.arg(m_searchedTracker);
    if (m_searchedTracker.isEmpty()) {
        advice = u"Nothing has been sent. Check that the words hold nothing private, and press Search."_s;
    } else if (m_search.isBusy()) {
        advice = u"Asking %1…"_s.arg(m_searchedTracker);
    } else if (!m_search.error().isEmpty() || found.isIncomplete) {
        advice = u"The search did not finish, so there may still be a duplicate."_s;
    }
    widgets::adviseWhenEmpty(m_results, advice);
    m_error->setText(m_search.error());
    m_count->setText(found.tickets.isEmpty() ? QString() : countOfFound(found));
    m_more->setVisible(found.hasMore);
    m_more->setEnabled(!m_search.isBusy());
    showQuery();
}

void DuplicateSearch::record()
{
    const std::optional<RemoteTicket> ticket = chosenTicket();
    if (!ticket) {
        return;
    }
    Filing filing = filingOf(*ticket);
    filing.family = m_subject.family;
    m_editor.edit({m_subject.findingId}, edits::addFoundTicket(filing), this, [this](const Result<>& stored) {
        if (stored) {
            accept();
        } else {
            m_error->setText(stored.error().message);
        }
    });
}

} // namespace faultline
