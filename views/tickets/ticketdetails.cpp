#include "views/tickets/ticketdetails.h"

#include "models/state/editor.h"
#include "models/workspace/edit/filingedits.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/tickets/filingdialogs.h"
#include "views/tickets/tickettable.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QUrl>

namespace faultline {
namespace {

QString dateWithAge(const QDateTime& time)
{
    if (!time.isValid()) {
        return {};
    }
    const QString age = ageInWords(time, QDateTime::currentDateTime());
    return u"%1 (%2)"_s.arg(time.toLocalTime().date().toString(Qt::ISODate), age == u"today" ? age : age + u" ago"_s);
}

QString adviceOnFollowUp(const TicketRow& row)
{
    if (row.filing.reference.isEmpty()) {
        return u"This ticket was written, but has no id yet. Record the id once it is filed."_s;
    }
    const QString flag = capitalised(row.followUp.flag) + u'.';
    return row.followUp.comment.isEmpty() ? flag : flag + u" You could write:\n\n"_s + row.followUp.comment;
}

} // namespace

TicketDetails::TicketDetails(Editor& editor, Notifier& notifier, QWidget* parent)
    : QWidget(parent),
      m_editor(editor),
      m_notifier(notifier),
      m_content(new QWidget),
      m_id(widgets::paragraph(u"ticketId"_s)),
      m_state(widgets::label(u"ticketState"_s, u"pill"_s)),
      m_title(widgets::paragraph(u"ticketFinding"_s)),
      m_followUp(new Banner(u"ticketFollowUp"_s, Tone::Warning)),
      m_facts(widgets::form()),
      m_visit(widgets::button(u"visitListedTicket"_s, u"Open in the &browser"_s)),
      m_sent(widgets::button(u"showListedSent"_s, u"&What was sent…"_s))
{
    QFont large = Theme::bolder(m_id->font());
    large.setPointSizeF(large.pointSizeF() * 1.25);
    m_id->setFont(large);
    auto* head = new QHBoxLayout;
    head->addWidget(m_id, 1);
    head->addWidget(m_state, 0, Qt::AlignTop);
    auto* column = new QVBoxLayout(m_content);
    column->setContentsMargins(widgets::margin, widgets::margin, widgets::margin, widgets::margin);
    column->setSpacing(widgets::margin);
    column->addLayout(head);
    column->addWidget(m_title);
    column->addLayout(makeButtons());
    column->addWidget(makeFollowUp());
    column->addLayout(m_facts);
    column->addStretch();
    widgets::stack(this)->addWidget(m_content);
    m_content->hide();
}

QLayout* TicketDetails::makeButtons()
{
    QPushButton* open = widgets::button(u"openTicketFinding"_s, u"&Open the finding"_s);
    QPushButton* change = widgets::button(u"editListedTicket"_s, u"E&dit…"_s);
    connect(open, &QPushButton::clicked, this, [this] { emit findingRequested(m_row.findingId); });
    connect(m_visit, &QPushButton::clicked, this, [this] { QDesktopServices::openUrl(QUrl(addressOf(m_row.filing))); });
    connect(change, &QPushButton::clicked, this,
            [this] { editFiling(m_editor, m_row.findingId, m_row.filing, m_row.filing, this); });
    connect(m_sent, &QPushButton::clicked, this, [this] { showWhatWasSent(m_row.filing, this); });
    auto* grid = new QGridLayout;
    grid->setSpacing(widgets::gap - 2);
    grid->addWidget(open, 0, 0);
    grid->addWidget(m_visit, 0, 1);
    grid->addWidget(change, 1, 0);
    grid->addWidget(m_sent, 1, 1);
    return grid;
}

QWidget* TicketDetails::makeFollowUp()
{
    m_followUp->putButtonsBelow();
    m_copy = m_followUp->addButton(u"copyListedFollowUp"_s, u"&Copy the comment"_s);
    m_asked = m_followUp->addButton(u"markFollowedUp"_s, u"I have &asked"_s);
    m_asked->setToolTip(u"Takes the flag away until the ticket has been quiet for long again."_s);
    m_record = m_followUp->addButton(u"recordListedTicket"_s, u"Re&cord its id…"_s);
    m_discard = m_followUp->addButton(u"discardDraft"_s, u"Disc&ard"_s);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_row.followUp.comment);
        m_notifier.showStatus(u"Copied the comment for %1."_s.arg(m_row.filing.reference));
    });
    connect(m_asked, &QPushButton::clicked, this, [this] {
        m_editor.edit({m_row.findingId}, edits::markFollowedUp(m_row.filing.reference, QDateTime::currentDateTime()),
                      this, m_notifier.reporter());
    });
    connect(m_record, &QPushButton::clicked, this,
            [this] { editFiling(m_editor, m_row.findingId, m_row.filing, m_row.filing, this); });
    connect(m_discard, &QPushButton::clicked, this, [this] {
        m_editor.edit({m_row.findingId}, edits::removeFiling(m_row.filing), this, [this](const Result<>& removed) {
            m_notifier.reportOutcome(removed.transform([] { return u"Discarded the draft. Ctrl+Z undoes that."_s; }));
        });
    });
    return m_followUp;
}

void TicketDetails::setTicket(const std::optional<TicketRow>& row)
{
    m_content->setVisible(row.has_value());
    m_row = row.value_or(TicketRow());
    const Filing& filing = m_row.filing;
    m_id->setText(filing.reference.isEmpty() ? u"No id yet"_s : shortIdOf(filing));
    m_state->setText(capitalised(labelOf(filing.state)));
    widgets::restyle(m_state, "tone", keyOf(toneOf(filing.state)));
    m_title->setText(m_row.findingTitle);
    m_visit->setEnabled(!addressOf(filing).isEmpty());
    m_sent->setEnabled(!filing.sent.isEmpty());
    m_followUp->setText(m_row.needsFollowUp() ? adviceOnFollowUp(m_row) : QString());
    m_copy->setVisible(!m_row.followUp.comment.isEmpty());
    m_asked->setVisible(m_row.followUp.isAboutSilence);
    m_record->setVisible(filing.reference.isEmpty());
    m_discard->setVisible(filing.reference.isEmpty());
    showFacts();
}

void TicketDetails::showFacts()
{
    const Filing& filing = m_row.filing;
    const std::optional<PublicTicket> ticket = PublicTicket::of(filing);
    const QList<std::pair<QString, QString>> facts{
        {u"Tracker"_s, ticket ? ticket->tracker.label() : m_row.trackerLabel()},
        {u"It said"_s, filing.remark},
        {u"Address"_s, ticket ? QString() : addressOf(filing)},
        {u"Compiler"_s, filing.family},
        {filing.reference.isEmpty() ? u"Written"_s : u"Filed"_s, dateWithAge(filing.opened)},
        {u"Last activity"_s, dateWithAge(filing.active)},
        {u"Finding"_s, m_row.findingId},
        {u"Its status"_s, m_row.status.label()}};
    while (m_facts->rowCount() > 0) {
        m_facts->removeRow(0);
    }
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty()) {
            QLabel* label = widgets::label({}, u"muted"_s);
            QLabel* text = widgets::paragraph(u"fact "_s + name);
            label->setText(name);
            text->setText(value);
            m_facts->addRow(label, text);
        }
    }
}

} // namespace faultline
