#include "views/tickets/composer.h"

#include "models/state/editor.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/state/tickets/ticketdraft.h"
#include "models/workspace/ticketing.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/tickets/bundlepanel.h"
#include "views/tickets/checklistpane.h"
#include "views/tickets/duplicatesearch.h"
#include "views/tickets/filingdialogs.h"
#include "views/tickets/formfieldspane.h"
#include "views/tickets/sectionlist.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDesktopServices>
#include <QScrollBar>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>
#include <QUrl>

namespace faultline {
namespace {

enum ComposerView { SectionsView, SourceView, FieldsView };

} // namespace

Composer::Composer(TicketDraft& draft, BundleTester& tester, Editor& editor, OpenWorkspace& workspace,
                   Notifier& notifier, QWidget* parent)
    : QDialog(parent),
      m_draft(draft),
      m_editor(editor),
      m_lossGuard(workspace, editor, notifier),
      m_tracker(widgets::choice(u"vendor"_s, u"Tracker"_s)),
      m_cell(widgets::choice(u"ticketCell"_s, u"The cell that the ticket is about"_s)),
      m_checklist(new ChecklistPane),
      m_bundle(new BundlePanel(tester)),
      m_error(new Banner(u"ticketError"_s, Tone::Failure)),
      m_views(new QTabWidget),
      m_sectionStack(new QStackedWidget),
      m_source(new CodeView(u"ticket"_s)),
      m_fields(new FormFieldsPane),
      m_removed(widgets::paragraph(u"removed"_s, u"muted"_s)),
      m_status(widgets::paragraph(u"ticketStatus"_s)),
      m_actions(makeActions())
{
    setWindowTitle(u"Ticket for "_s + draft.findingId());
    m_source->setAccessibleName(u"The ticket's text"_s);
    m_source->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_views->setObjectName(u"ticketViews"_s);
    m_views->addTab(m_sectionStack, u"Ticket"_s);
    m_views->addTab(m_source, u"Raw text"_s);
    m_views->addTab(widgets::scrolling(m_fields), u"Form fields"_s);
    auto* left = new QWidget;
    left->setLayout(makeChoices());
    auto* right = new QWidget;
    QVBoxLayout* column = widgets::stack(right);
    column->setSpacing(widgets::gap);
    column->addWidget(m_error);
    column->addWidget(m_views, 1);
    column->addWidget(m_removed);
    column->addWidget(m_status);
    QPushButton* close = widgets::button(u"closeTicket"_s, u"Close"_s);
    close->setToolTip(u"Your words are kept, and F9 opens the ticket again (Esc)"_s);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    QHBoxLayout* bottom = widgets::row({m_actions, close});
    bottom->setStretch(0, 1);
    column->addLayout(bottom);
    auto* layout = new QHBoxLayout(this);
    layout->setSpacing(widgets::margin);
    layout->addWidget(left, 1);
    layout->addWidget(right, 2);
    resize((parent ? parent->size() * 0.94 : QSize()).expandedTo({1100, 640}).boundedTo(widgets::roomOnScreen(*this)));

    const auto showStatus = [this](const QString& message) { widgets::showText(m_status, message); };
    connect(m_checklist, &ChecklistPane::remedyRequested, this, &Composer::remedy);
    connect(m_fields, &FormFieldsPane::copyRequested, this, &Composer::copyField);
    connect(&draft, &TicketDraft::composed, this, &Composer::showTicket);
    connect(&draft, &TicketDraft::written, this, [this](const Filing& sent) { m_editor.edit(edits::noteSent(sent)); });
    connect(&draft, &TicketDraft::statusChanged, this, showStatus);
    connect(&notifier, &Notifier::failed, this, showStatus); // The window's banner lies behind this dialog.
    connect(&m_lossGuard, &LossGuard::warned, this, [this] {
        m_remedy.reset();
        m_status->setText(m_status->text() +
                          u"\nYour words are not stored. Copy them, or close again to leave them behind."_s);
    });
    m_status->hide();
    m_actions->setEnabled(false);
    m_views->setFocus();
    for (const auto& [key, step] : {std::pair(Qt::Key_PageDown, QAbstractSlider::SliderPageStepAdd),
                                    {Qt::Key_PageUp, QAbstractSlider::SliderPageStepSub}}) {
        const auto scroll = [this, action = step] {
            if (const auto* sections = qobject_cast<QScrollArea*>(m_sectionStack->currentWidget())) {
                sections->verticalScrollBar()->triggerAction(action);
            }
        };
        new QShortcut(QKeySequence(key), m_views->tabBar(), this, scroll, Qt::WidgetShortcut);
    }
}

QLayout* Composer::makeChoices()
{
    for (const EnumName<Tracker>& name : enumNames(Tracker{})) {
        m_tracker->addItem(name.label.toString() +
                           (m_draft.hasCellsFor(name.value) ? QString() : u" (nothing to report)"_s));
    }
    m_tracker->setCurrentIndex(int(m_draft.tracker()));
    m_cell->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_duplicates = widgets::button(u"searchDuplicates"_s, u"Search for &duplicates…"_s);
    auto* keepNames = new QCheckBox(u"Keep private &names, hosts and paths"_s);
    keepNames->setObjectName(u"keepNames"_s);
    auto* keepComments = new QCheckBox(u"Keep the author's &header comments"_s);
    keepComments->setObjectName(u"keepComments"_s);
    QPushButton* ownTemplate = widgets::button(u"ownTemplate"_s, u"Change this tracker's template…"_s, u"link"_s);
    QFormLayout* form = widgets::form();
    form->setContentsMargins({});
    form->addRow(u"Trac&ker"_s, m_tracker);
    form->addRow(u"Ce&ll"_s, m_cell);
    auto* layout = new QVBoxLayout;
    layout->setContentsMargins({});
    layout->addLayout(form);
    layout->addSpacing(widgets::gap);
    layout->addWidget(widgets::heading(u"Before you send it"_s));
    layout->addWidget(widgets::scrolling(m_checklist), 1);
    layout->addWidget(m_bundle);
    layout->addLayout(widgets::row({m_duplicates, nullptr}));
    layout->addSpacing(widgets::gap);
    layout->addWidget(keepNames);
    layout->addWidget(keepComments);
    layout->addLayout(widgets::row({ownTemplate, nullptr}));

    connect(m_tracker, &QComboBox::activated, this, [this](int index) {
        m_editor.flushEdits();
        m_draft.setTracker(Tracker(index));
    });
    connect(m_cell, &QComboBox::activated, this, [this](int index) {
        m_editor.edit(edits::chooseTicketCell(m_draft.ticket().tracker, m_draft.ticket().cellChoices.value(index)));
    });
    connect(m_duplicates, &QPushButton::clicked, this, [this] { withTicket([this] { searchForDuplicates(); }); });
    connect(keepNames, &QCheckBox::toggled, &m_draft, &TicketDraft::setKeepsNames);
    connect(keepComments, &QCheckBox::toggled, &m_draft, &TicketDraft::setKeepsComments);
    connect(ownTemplate, &QPushButton::clicked, &m_draft, &TicketDraft::makeOwnTemplate);
    return layout;
}

QWidget* Composer::makeActions()
{
    auto* bar = new QWidget;
    bar->setLayout(widgets::row({nullptr}));
    bar->layout()->setContentsMargins({});
    const auto add = [&](const QString& name, const QString& text, const std::function<void()>& act,
                         const QString& role = {}) {
        QPushButton* button = widgets::button(name, text, role);
        bar->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act] { withTicket(act); });
    };
    add(u"recordTicket"_s, u"&Record its id…"_s, [this] { recordId(); });
    add(u"saveBundle"_s, u"Save the &bundle…"_s, [this] { save(u"reproducer.tar.gz"_s, &TicketDraft::saveArchive); });
    add(u"saveTicket"_s, u"&Save the text…"_s, [this] { save(u"ticket.txt"_s, &TicketDraft::saveText); });
    add(u"copyTicket"_s, u"&Copy"_s, [this] { copy(m_draft.ticket().whole(), u"Copied."_s); });
    add(u"openForm"_s, u"&Open the form"_s, [this] { openForm(); }, u"primary"_s);
    return bar;
}

void Composer::done(int result)
{
    const auto leave = [this, result] {
        QDialog::done(result);
        if (const std::optional<tickets::Shortfall> wanted = std::exchange(m_remedy, {})) {
            emit remedyRequested(*wanted);
        }
    };
    if (m_lossGuard.flushesAtOnce() || m_lossGuard.hasWarned()) {
        leave();
    } else {
        m_lossGuard.whenStored(leave);
    }
}

SectionList& Composer::sectionsFor(Tracker tracker)
{
    if (!m_sections.contains(tracker)) {
        m_sections[tracker] = new SectionList(m_editor, tracker);
        m_sectionStack->addWidget(m_sections[tracker]);
        setTabOrder(m_views->tabBar(), m_sections[tracker]);
    }
    return *m_sections[tracker];
}

void Composer::showTicket(const QString& error)
{
    const tickets::Composition& ticket = m_draft.ticket();
    const bool hasTicket = error.isEmpty();
    m_error->setText(error);
    m_actions->setEnabled(hasTicket);
    m_duplicates->setEnabled(hasTicket);
    m_sectionStack->setEnabled(hasTicket);
    SectionList& sections = sectionsFor(hasTicket ? ticket.tracker : m_draft.tracker());
    sections.showTicket(ticket);
    m_sectionStack->setCurrentWidget(&sections);
    const int scrolled = m_source->verticalScrollBar()->value();
    m_source->setText(hasTicket ? ticket.whole() : QString(), ticket.isMarkdown ? u"Markdown"_s : QString());
    m_source->verticalScrollBar()->setValue(scrolled);
    m_fields->showFields(ticket.fields);

    QStringList cells;
    std::ranges::transform(ticket.cellChoices, std::back_inserter(cells), &CellKey::label);
    widgets::showChoice(m_cell, cells, ticket.cellKey.label());
    m_cell->setEnabled(hasTicket);
    constexpr qsizetype longest = 220;
    const QString removed = ticket.removed.join(u"; "_s);
    widgets::showText(m_removed, removed.isEmpty() ? removed
                                                   : u"Removed: "_s + removed.left(longest) +
                                                         (removed.size() > longest ? u"…"_s : QString()));
    m_checklist->showShortfalls(ticket.shortfalls, hasTicket);
    widgets::tabAfter(m_cell, m_checklist);
}

void Composer::remedy(const tickets::Shortfall& shortfall)
{
    using enum tickets::Shortfall::Remedy;
    if (shortfall.remedy == TestBundle && m_bundle->hasMachine()) {
        m_bundle->test();
        return;
    }
    if (shortfall.remedy != AddByHand && shortfall.remedy != Review) {
        m_remedy = shortfall;
        reject();
        return;
    }
    m_views->setCurrentIndex(SectionsView);
    SectionList& sections = sectionsFor(m_draft.ticket().tracker);
    if (shortfall.remedy == Review) {
        sections.review(shortfall.section);
    } else {
        sections.edit(shortfall.section);
    }
}

void Composer::withTicket(const std::function<void()>& act)
{
    m_editor.whenFlushed(this, [this, act] { m_draft.compose(act); });
}

void Composer::copy(const QString& text, const QString& status)
{
    QApplication::clipboard()->setText(text);
    widgets::showText(m_status, status);
    m_editor.edit(edits::noteSent(draftOf(m_draft.ticket())));
}

void Composer::copyField(const QString& label)
{
    withTicket([this, label] {
        for (const tickets::FormField& field : m_draft.ticket().fields) {
            if (field.label == label) {
                copy(field.text, u"Copied “%1”."_s.arg(label));
            }
        }
    });
}

void Composer::save(const QString& name, void (TicketDraft::*write)(const QString&))
{
    dialogs::chooseFileToWrite(this, u"Save"_s, u"*."_s + name.section(u'.', 1), name,
                               [this, write](const QString& path) { (m_draft.*write)(path); });
}

void Composer::openForm()
{
    const tickets::Composition& ticket = m_draft.ticket();
    const bool opened = QDesktopServices::openUrl(QUrl::fromEncoded(ticket.link.url.toUtf8()));
    const QString status =
        opened ? u"The form is open, and nothing has been sent."_s : u"Nothing here could open the form."_s;
    if (ticket.link.holdsBody && opened) {
        widgets::showText(m_status, status);
        m_editor.edit(edits::noteSent(draftOf(ticket)));
        return;
    }
    m_views->setCurrentIndex(FieldsView);
    const tickets::FormField first = ticket.fields.value(1);
    copy(first.text, u"%1 Copy each field into it. “%2” is on the clipboard already."_s.arg(status, first.label));
}

void Composer::searchForDuplicates()
{
    const tickets::Composition& ticket = m_draft.ticket();
    dialogs::open(new DuplicateSearch(
        {ticket.tracker, ticket.tellingLine, m_draft.findingId(), ticket.cellKey.toolchain.family, ticket.constructs},
        m_editor, this));
}

void Composer::recordId()
{
    const std::optional<Filing> stored = m_draft.storedDraft();
    m_status->hide();
    Filing start = stored.value_or(draftOf(m_draft.ticket()));
    start.state = Filing::State::Filed;
    editFiling(m_editor, m_draft.findingId(), start, stored, this);
}

} // namespace faultline
