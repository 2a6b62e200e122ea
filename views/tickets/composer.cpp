#include "views/tickets/composer.h"

#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/state/tickets/ticketdraft.h"
#include "models/workspace/ticketing.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"
#include "views/tickets/ticketspane.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDesktopServices>
#include <QScrollBar>
#include <QStackedWidget>
#include <QUrl>

namespace faultline {
namespace {

QString actionFor(tickets::Shortfall::Remedy remedy)
{
    using enum tickets::Shortfall::Remedy;
    static const QMap<tickets::Shortfall::Remedy, QString> actions{
        {Rule, u"Rule"_s},    {Cite, u"Citations"_s}, {Gate, u"Run the gate"_s}, {Rerun, u"Rerun"_s},
        {Control, u"Edit"_s}, {Check, u"Check"_s},    {Tickets, u"Tickets"_s},   {AddByHand, u"Write it"_s}};
    return actions[remedy];
}

} // namespace

Composer::Composer(TicketDraft& draft, Editor& editor, OpenWorkspace& workspace, Notifier& notifier, QWidget* parent)
    : QDialog(parent),
      m_draft(draft),
      m_editor(editor),
      m_lossGuard(workspace, editor, notifier),
      m_vendor(widgets::choice(u"vendor"_s, u"Tracker"_s)),
      m_words(new QStackedWidget),
      m_keep(new QCheckBox(u"&Keep names, paths, hosts and header comments"_s)),
      m_readiness(new QWidget),
      m_error(new Banner(u"ticketError"_s, Tone::Failure)),
      m_preview(new CodeView(u"ticket"_s)),
      m_removed(widgets::paragraph(u"removed"_s, u"muted"_s)),
      m_status(widgets::paragraph(u"ticketStatus"_s)),
      m_actions(makeActions())
{
    setWindowTitle(u"Ticket for "_s + draft.findingId());
    for (const EnumName<Tracker>& word : enumNames(Tracker{})) {
        m_vendor->addItem(word.label.toString() + (draft.failsFor(word.value) ? QString() : u" (does not fail)"_s));
        m_words->addWidget(makeWords(word.value));
    }
    m_vendor->setCurrentIndex(int(draft.tracker()));
    m_words->setCurrentIndex(m_vendor->currentIndex());
    m_keep->setObjectName(u"keepPrivate"_s);
    m_readiness->setObjectName(u"readiness"_s);
    widgets::stack(m_readiness);
    m_preview->setAccessibleName(u"The ticket"_s);
    m_preview->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    QPushButton* own = widgets::button(u"ownTemplate"_s, u"Change its template…"_s, u"link"_s);
    auto* left = new QVBoxLayout;
    left->addLayout(widgets::row({m_vendor, nullptr, own}));
    left->addWidget(m_words, 2);
    left->addWidget(widgets::heading(u"Before you send it"_s));
    left->addWidget(widgets::scrolling(m_readiness), 3);
    left->addWidget(m_keep);
    auto* right = new QVBoxLayout;
    right->addWidget(m_error);
    right->addWidget(m_preview, 1);
    right->addWidget(m_removed);
    right->addWidget(m_status);
    right->addWidget(m_actions);
    auto* layout = new QHBoxLayout(this);
    layout->setSpacing(widgets::margin);
    layout->addLayout(left, 2);
    layout->addLayout(right, 3);
    resize(1200, 680);

    const auto showStatus = [this](const QString& message) { widgets::showText(m_status, message); };
    connect(m_vendor, &QComboBox::activated, this, [this](int index) {
        m_words->setCurrentIndex(index);
        m_draft.setVendor(Tracker(index));
    });
    connect(m_keep, &QCheckBox::toggled, &draft, &TicketDraft::setKeepsPrivate);
    connect(own, &QPushButton::clicked, &draft, &TicketDraft::makeOwnTemplate);
    connect(&draft, &TicketDraft::composed, this, &Composer::showTicket);
    connect(&draft, &TicketDraft::statusChanged, this, showStatus);
    connect(&notifier, &Notifier::failed, this, showStatus); // The window's banner lies behind this dialog.
    connect(&m_lossGuard, &LossGuard::warned, this, [this] {
        m_remedy.reset();
        m_status->setText(m_status->text() +
                          u"\nYour words are not stored. Copy them, or close again to leave them behind."_s);
    });
    setTabOrder({m_keep, m_preview});
    widgets::tabAfter(m_preview, m_actions);
    m_status->hide();
    m_actions->setEnabled(false);
}

QWidget* Composer::makeWords(Tracker vendor)
{
    QWidget* title = widgets::lineField(u"title-"_s + keyOf(vendor), u"Your title, in place of the one shown"_s);
    QWidget* description =
        widgets::textField(u"description-"_s + keyOf(vendor), u"Your words. They stay when the evidence changes"_s);
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->setSpacing(widgets::gap);
    const auto add = [&](QWidget* field, QString TicketWording::* part) {
        field->setAccessibleName(field->property("placeholderText").toString());
        layout->addWidget(field);
        new LiveField(
            m_editor, field, LiveField::Saving::WhileTyping,
            [vendor, part](const Finding& finding) {
                const auto wording = std::ranges::find(finding.values.wordings, vendor, &TicketWording::tracker);
                return wording == finding.values.wordings.end() ? QString() : (*wording).*part;
            },
            [vendor, part](const QString& text) { return edits::setWording(vendor, part, text); });
    };
    add(title, &TicketWording::title);
    add(description, &TicketWording::description);
    return pane;
}

QWidget* Composer::makeActions()
{
    auto* bar = new QWidget;
    bar->setLayout(widgets::row({nullptr}));
    // Each button acts on the ticket only once it includes all that has been typed.
    const auto add = [&](const QString& name, const QString& text, const std::function<void()>& act,
                         const QString& role = {}) {
        QPushButton* button = widgets::button(name, text, role);
        bar->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act] { m_editor.whenFlushed(this, act); });
    };
    add(u"recordTicket"_s, u"&Record its id…"_s,
        [this] { TicketsPane::edit(m_editor, m_draft.findingId(), {.vendor = ownerOf(m_draft.tracker())}, {}, this); });
    add(u"saveBundle"_s, u"&Bundle…"_s, [this] { save(u"reproducer.tar.gz"_s, &TicketDraft::saveArchive); });
    add(u"saveTicket"_s, u"&Save…"_s, [this] { save(u"ticket.txt"_s, &TicketDraft::saveText); });
    add(u"copyTicket"_s, u"&Copy"_s, [this] {
        QApplication::clipboard()->setText(m_draft.ticket().whole());
        widgets::showText(m_status, u"Copied."_s);
    });
    add(u"openForm"_s, u"&Open the form"_s, [this] { openForm(); }, u"primary"_s);
    return bar;
}

void Composer::done(int result)
{
    const auto leave = [this, result] {
        QDialog::done(result);
        if (const std::optional<tickets::Shortfall> remedy = std::exchange(m_remedy, {})) {
            emit remedyRequested(*remedy);
        }
    };
    if (m_lossGuard.flushesAtOnce() || m_lossGuard.hasWarned()) {
        leave();
    } else {
        m_lossGuard.whenStored(leave);
    }
}

void Composer::showTicket(const QString& error)
{
    m_error->setText(error);
    m_actions->setEnabled(error.isEmpty());
    const int scrolled = m_preview->verticalScrollBar()->value();
    m_preview->setText(error.isEmpty() ? m_draft.ticket().whole() : QString(),
                       m_draft.ticket().body.contains(u"\n```") ? u"Markdown"_s : QString());
    m_preview->verticalScrollBar()->setValue(scrolled);
    widgets::showText(m_removed, m_draft.ticket().removed.isEmpty()
                                     ? QString()
                                     : u"Removed: "_s + m_draft.ticket().removed.join(u"; "_s).left(600));
    showShortfalls();
}

void Composer::showShortfalls()
{
    qDeleteAll(m_readiness->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins({});
    grid->setColumnStretch(0, 1);
    for (int row = 0; const tickets::Shortfall& shortfall : m_draft.ticket().shortfalls) {
        QLabel* text = widgets::paragraph({});
        text->setText(shortfall.text);
        QPushButton* mend =
            widgets::button(u"mend "_s + actionFor(shortfall.remedy), actionFor(shortfall.remedy), u"link"_s);
        grid->addWidget(text, row, 0);
        grid->addWidget(mend, row++, 1, Qt::AlignTop);
        connect(mend, &QPushButton::clicked, this, [this, shortfall] {
            if (shortfall.remedy == tickets::Shortfall::Remedy::AddByHand) {
                m_words->currentWidget()->findChild<QPlainTextEdit*>()->setFocus();
            } else {
                m_remedy = shortfall;
                reject();
            }
        });
    }
    if (m_draft.ticket().shortfalls.isEmpty() && !m_draft.ticket().body.isEmpty()) {
        grid->addWidget(widgets::hint(u"Nothing is missing."_s));
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_readiness->layout()->addWidget(rows);
    widgets::tabAfter(m_words->findChildren<QPlainTextEdit*>().last(), rows);
}

void Composer::save(const QString& name, void (TicketDraft::*write)(const QString&))
{
    dialogs::chooseFileToWrite(this, u"Save"_s, u"*."_s + name.section(u'.', 1), name,
                               [this, write](const QString& path) { (m_draft.*write)(path); });
}

void Composer::openForm()
{
    if (!m_draft.ticket().link.holdsBody) {
        QApplication::clipboard()->setText(m_draft.ticket().body);
    }
    const bool opened = QDesktopServices::openUrl(QUrl::fromEncoded(m_draft.ticket().link.url.toUtf8()));
    widgets::showText(m_status, (opened ? u"The form is open, and nothing has been sent."_s
                                        : u"Nothing here could open the form. Use Copy."_s) +
                                    (m_draft.ticket().link.holdsBody
                                         ? QString()
                                         : u" The text is on the clipboard: paste it into the form."_s));
}

} // namespace faultline
