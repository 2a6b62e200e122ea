#include "views/tickets/composer.h"

#include "models/domain/finding/followup.h"
#include "models/state/desk.h"
#include "models/workspace/ticketing.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/decide/livefield.h"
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

Composer::Composer(Desk& desk, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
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
    setWindowTitle(u"Ticket for "_s + desk.selectedId());
    int failing = -1;
    for (const EnumName<Vendor>& word : enumNames(Vendor{})) {
        const bool fails = !newestFailures(desk.current()->matrix, word.value).isEmpty();
        failing = fails && (failing < 0 || vendorsNamedIn(desk.current()->values.title).contains(word.value))
                      ? m_vendor->count()
                      : failing;
        m_vendor->addItem(word.label.toString() + (fails ? QString() : u" (does not fail)"_s));
        m_words->addWidget(makeWords(word.value));
    }
    m_vendor->setCurrentIndex(std::max(0, failing));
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

    connect(m_vendor, &QComboBox::activated, this, &Composer::compose);
    connect(m_keep, &QCheckBox::toggled, this, &Composer::compose);
    connect(&desk, &Desk::currentChanged, this, &Composer::compose);
    connect(&desk, &Desk::failed, this, [this](const QString& message) {
        m_refused = true;
        widgets::showText(m_status, message); // The window's banner lies behind this dialog.
    });
    connect(&desk, &Desk::stored, this, [this] { m_warned = false; });
    connect(own, &QPushButton::clicked, this, [this] {
        m_desk.workspaceThread().work(
            [chosen = vendor()] { return copyTemplate(chosen); }, this,
            [this](const Result<>& copied) {
                widgets::showText(m_status,
                                  copied ? u"Edit %1, then choose the tracker again."_s.arg(templatePath(vendor()))
                                         : copied.error().message);
            });
    });
    setTabOrder({m_keep, m_preview});
    widgets::tabAfter(m_preview, m_actions);
    m_status->hide();
    m_actions->setEnabled(false);
    compose();
}

Vendor Composer::vendor() const
{
    return Vendor(m_vendor->currentIndex());
}

QWidget* Composer::makeWords(Vendor vendor)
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
            m_desk, field, LiveField::Saving::WhileTyping,
            [vendor, part](const Finding& finding) {
                const auto wording = std::ranges::find(finding.values.wordings, vendor, &TicketWording::vendor);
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
    // Each acts on the ticket with all that has been typed.
    const auto add = [&](const QString& name, const QString& text, const std::function<void()>& act,
                         const QString& role = {}) {
        QPushButton* button = widgets::button(name, text, role);
        bar->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act] { m_desk.whenFlushed(this, act); });
    };
    add(u"recordTicket"_s, u"&Record its id…"_s, [this] { TicketsPane::edit(m_desk, {.vendor = vendor()}, {}, this); });
    add(u"saveBundle"_s, u"&Bundle…"_s, [this] { save(u"reproducer.tar.gz"_s, saveBundle); });
    add(u"saveTicket"_s, u"&Save…"_s, [this] { save(u"ticket.txt"_s, saveTicket); });
    add(u"copyTicket"_s, u"&Copy"_s, [this] {
        QApplication::clipboard()->setText(m_ticket.whole());
        widgets::showText(m_status, u"Copied."_s);
    });
    add(u"openForm"_s, u"&Open the form"_s, [this] { openForm(); }, u"primary"_s);
    return bar;
}

void Composer::done(int result)
{
    m_desk.flushEdits();
    const auto leave = [this, result] {
        QDialog::done(result);
        if (const std::optional<tickets::Shortfall> remedy = std::exchange(m_remedy, {})) {
            emit remedyRequested(*remedy);
        }
    };
    m_refused = false;
    if (m_warned || !m_desk.workspaceThread().hasWritesPending()) {
        leave();
        return;
    }
    m_desk.workspaceThread().whenIdle(this, [this, leave] {
        if (!m_refused) {
            leave();
            return;
        }
        m_warned = true;
        m_remedy.reset();
        m_status->setText(m_status->text() +
                          u"\nYour words are not stored. Copy them, or close again to leave them behind."_s);
    });
}

void Composer::compose()
{
    m_words->setCurrentIndex(m_vendor->currentIndex());
    m_desk.workspaceThread().read(
        [id = m_desk.selectedId(), chosen = vendor(), machines = m_desk.machines(), keep = m_keep->isChecked()](
            Workspace& workspace) { return composeTicket(workspace, id, chosen, machines, keep); },
        this, [this](const Result<tickets::Composition>& ticket) { showTicket(ticket); });
}

void Composer::showTicket(const Result<tickets::Composition>& ticket)
{
    m_ticket = ticket.value_or(tickets::Composition());
    m_error->setText(ticket ? QString() : ticket.error().message);
    m_actions->setEnabled(ticket.has_value());
    const int scrolled = m_preview->verticalScrollBar()->value();
    m_preview->setText(ticket ? m_ticket.whole() : QString(),
                       m_ticket.body.contains(u"\n```") ? u"Markdown"_s : QString());
    m_preview->verticalScrollBar()->setValue(scrolled);
    widgets::showText(
        m_removed, m_ticket.removed.isEmpty() ? QString() : u"Removed: "_s + m_ticket.removed.join(u"; "_s).left(600));
    showShortfalls();
}

void Composer::showShortfalls()
{
    qDeleteAll(m_readiness->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    auto* rows = new QWidget;
    auto* grid = new QGridLayout(rows);
    grid->setContentsMargins({});
    grid->setColumnStretch(0, 1);
    for (int row = 0; const tickets::Shortfall& shortfall : std::as_const(m_ticket.shortfalls)) {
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
    if (m_ticket.shortfalls.isEmpty() && !m_ticket.body.isEmpty()) {
        grid->addWidget(widgets::hint(u"Nothing is missing."_s));
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_readiness->layout()->addWidget(rows);
    widgets::tabAfter(m_words->findChildren<QPlainTextEdit*>().last(), rows);
}

void Composer::save(const QString& name, Result<> (*write)(const tickets::Composition&, const QString&, const QString&))
{
    dialogs::chooseFileToWrite(
        this, u"Save"_s, u"*."_s + name.section(u'.', 1), name, [this, write](const QString& path) {
            m_desk.workspaceThread().read(
                [ticket = m_ticket, write, path](Workspace& workspace) {
                    return write(ticket, path, workspace.path());
                },
                this,
                [this, path](const Result<>& saved) {
                    widgets::showText(m_status, saved ? u"Saved %1."_s.arg(path) : saved.error().message);
                });
        });
}

void Composer::openForm()
{
    if (!m_ticket.link.holdsBody) {
        QApplication::clipboard()->setText(m_ticket.body);
    }
    const bool opened = QDesktopServices::openUrl(QUrl::fromEncoded(m_ticket.link.url.toUtf8()));
    widgets::showText(
        m_status,
        (opened ? u"The form is open, and nothing has been sent."_s
                : u"Nothing here could open the form. Use Copy."_s) +
            (m_ticket.link.holdsBody ? QString() : u" The text is on the clipboard: paste it into the form."_s));
}

} // namespace faultline
