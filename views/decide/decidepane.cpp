#include "views/decide/decidepane.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "views/common/idcompleter.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"
#include "views/decide/checkform.h"
#include "views/decide/citationspane.h"
#include "views/decide/historypage.h"
#include "views/decide/verdictpane.h"
#include "views/tickets/ticketspane.h"

#include <QCoreApplication>
#include <QScrollArea>
#include <QTabBar>

namespace faultline {
namespace {

using Saving = LiveField::Saving;

LiveField::Getter valueOf(QString FindingFields::* member)
{
    return [member](const Finding& finding) { return finding.values.*member; };
}

QLabel* sectionHeading(const QString& text)
{
    QLabel* heading = widgets::heading(text);
    heading->setContentsMargins(widgets::margin, 4, widgets::margin, 0);
    return heading;
}

} // namespace

DecidePane::DecidePane(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* similar, QWidget* parent)
    : QTabWidget(parent),
      m_list(list),
      m_current(current),
      m_editor(editor),
      m_citations(new CitationsPane(current, editor)),
      m_verdict(new VerdictPane(current, editor, m_citations)),
      m_tickets(new TicketsPane(current, editor)),
      m_similar(similar),
      m_history(new TextPane(u"history"_s, u"History"_s))
{
    setObjectName(u"decideTabs"_s);
    tabBar()->setFont(Theme::unshaped(font()));
    addTab(widgets::scrolling(makeDecision()), u"Decision and ticket"_s);
    addTab(widgets::scrolling(makeDetails()), u"Details"_s);
    addTab(m_history, u"History"_s);
    setTabToolTip(1, u"Title, description, tags, owner, notes, duplicates, and the pass and fail rules"_s);
    connect(m_verdict, &VerdictPane::nextFindingRequested, this, &DecidePane::nextFindingRequested);
    connect(&current, &CurrentFinding::changed, this, &DecidePane::refresh);
}

QWidget* DecidePane::makeDecision()
{
    m_fields.insert({{Field::Verdict, m_verdict},
                     {Field::Citations, m_citations},
                     {Field::Disposition, m_verdict->findChild<QWidget*>(u"disposition"_s)},
                     {Field::Tickets, m_tickets->findChild<QWidget*>(u"tickets"_s)}});
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->addWidget(m_verdict, 1);
    layout->addWidget(m_tickets);
    return pane;
}

QWidget* DecidePane::makeDetails()
{
    const auto live = [this](Field field, QWidget* widget, Saving saving, const LiveField::Getter& getter,
                             const TypedText::Setter& setter) {
        new LiveField(m_editor, widget, saving, getter, setter);
        m_fields[field] = widget;
        return widget;
    };
    auto* texts = new QWidget;
    QFormLayout* form = widgets::form(texts);
    form->addRow(u"Title"_s, live(Field::Title, widgets::lineField(u"titleField"_s), Saving::WhileTyping,
                                  valueOf(&FindingFields::title), edits::setTitle));
    form->addRow(u"Description"_s,
                 live(Field::Summary, widgets::textField(u"summary"_s, u"What is wrong, in a few sentences"_s),
                      Saving::WhileTyping, valueOf(&FindingFields::summary), edits::setSummary));
    form->addRow(u"Tags"_s, live(
                                Field::Tags, widgets::lineField(u"tagsField"_s, u"Words, with commas between them"_s),
                                Saving::WhenDone,
                                [](const Finding& finding) { return describeField(Field::Tags, finding.values); },
                                edits::setTags));
    form->addRow(u"Owner"_s, live(Field::Owner, widgets::lineField(u"owner"_s, u"Who looks after it"_s),
                                  Saving::WhenDone, valueOf(&FindingFields::owner), edits::setOwner));
    form->addRow(u"Workaround"_s, live(Field::Workaround, widgets::textField(u"workaround"_s), Saving::WhileTyping,
                                       valueOf(&FindingFields::workaround), edits::setWorkaround));
    form->addRow(u"Notes"_s,
                 live(Field::Notes, widgets::textField(u"notes"_s, u"For your team. No ticket quotes them"_s),
                      Saving::WhileTyping, valueOf(&FindingFields::notes), edits::setNotes));
    QLineEdit* sameAs = widgets::lineField(u"sameAs"_s, u"The id of a finding with the same defect"_s);
    form->addRow(u"Duplicate of"_s,
                 live(Field::SameAs, sameAs, Saving::WhenDone, valueOf(&FindingFields::sameAs), edits::setSameAs));
    new IdCompleter(m_list, sameAs);

    auto* check = new CheckForm(m_current, m_editor);
    m_fields[Field::Check] = check->focusProxy();
    connect(check, &CheckForm::pointingRequested, this, &DecidePane::pointingRequested);
    m_similar->setFixedHeight(fontMetrics().height() * 14);

    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    for (QWidget* part : std::initializer_list<QWidget*>{texts, sectionHeading(u"Pass and fail rules"_s), check,
                                                         sectionHeading(u"Similar findings"_s), m_similar}) {
        layout->addWidget(part);
    }
    widgets::tabAfter(sameAs, check);
    widgets::tabAfter(check->findChild<QWidget*>(u"familyFlags"_s), m_similar);
    return pane;
}

void DecidePane::bringIntoView(QWidget* target)
{
    for (int index = 0; index < count(); ++index) {
        if (auto* area = qobject_cast<QScrollArea*>(widget(index)); area && area->isAncestorOf(target)) {
            setCurrentIndex(index);
            for (int level = 0; level < 3; ++level) { // Layouts settle from the inside out.
                QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            }
            const int top = target->mapTo(area->widget(), QPoint()).y();
            const int half = std::min(target->height(), area->viewport()->height() - (2 * widgets::gap)) / 2;
            area->ensureVisible(0, top + half, 0, half + widgets::gap);
        }
    }
}

void DecidePane::focusField(Field field)
{
    QWidget* target = m_fields.value(field);
    bringIntoView(target);
    target->setFocus(Qt::ShortcutFocusReason);
    if (auto* line = qobject_cast<QLineEdit*>(target)) {
        line->selectAll();
    }
}

void DecidePane::rule(Legality value)
{
    bringIntoView(m_verdict);
    m_verdict->rule(value);
}

void DecidePane::showTickets()
{
    bringIntoView(m_tickets);
    m_tickets->setFocus();
}

void DecidePane::showSimilar()
{
    bringIntoView(m_similar);
    if (auto* rows = m_similar->findChild<QAbstractItemView*>()) {
        rows->setFocus();
    }
}

void DecidePane::showHistory()
{
    setCurrentWidget(m_history);
    m_history->setFocus();
}

void DecidePane::refresh()
{
    if (const FindingPtr& finding = m_current.finding()) {
        m_history->setPageLazily([finding] { return historyPageOf(*finding); });
        // A citation that has just been typed is listed below its field, with the result of its check.
        const qsizetype citations = finding->values.citations.size();
        if (std::exchange(m_citationCount, citations) < citations && m_citations->isAncestorOf(focusWidget())) {
            QMetaObject::invokeMethod(this, [this] { bringIntoView(m_citations); }, Qt::QueuedConnection);
        }
    }
}

} // namespace faultline
