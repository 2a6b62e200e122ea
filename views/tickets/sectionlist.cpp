#include "views/tickets/sectionlist.h"

#include "views/common/widgets.h"
#include "views/tickets/sectioncard.h"

#include <QMenu>
#include <QTimer>

namespace faultline {

SectionList::SectionList(Editor& editor, Tracker tracker, QWidget* parent)
    : QScrollArea(parent),
      m_editor(editor),
      m_tracker(tracker),
      m_column(new QVBoxLayout),
      m_add(widgets::button(u"addSection"_s, u"&Add a section"_s, u"menu"_s)),
      m_missing(new QMenu(this))
{
    setObjectName(u"sections"_s);
    setAccessibleName(u"The ticket"_s);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    auto* sheet = new QWidget;
    sheet->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(sheet);
    m_column->setSpacing(widgets::gap / 2);
    layout->addLayout(m_column);
    layout->addLayout(widgets::row({m_add, nullptr}));
    layout->addStretch(1);
    setWidget(sheet);
    connect(m_add, &QPushButton::clicked, this,
            [this] { m_missing->popup(m_add->mapToGlobal(m_add->rect().bottomLeft())); });
}

void SectionList::showTicket(const tickets::Composition& ticket)
{
    QStringList order;
    m_missing->clear();
    for (const tickets::Section& section : ticket.sections) {
        order << section.name;
        if (!m_cards.contains(section.name)) {
            m_cards[section.name] = new SectionCard(m_editor, m_tracker, section, widget());
        }
        m_cards[section.name]->showSection(section, ticket.isMarkdown);
        if (section.text.isEmpty() && !section.isEdited) {
            m_missing->addAction(widgets::escapeMnemonics(section.label), this,
                                 [this, name = section.name] { edit(name); });
        }
    }
    m_add->setVisible(!m_missing->isEmpty());
    if (order == m_order) {
        return;
    }
    m_order = order;
    for (const auto& [name, card] : m_cards.asKeyValueRange()) {
        m_column->removeWidget(card);
        if (!order.contains(name)) {
            card->hide();
        }
    }
    for (const QString& name : std::as_const(order)) {
        m_column->addWidget(m_cards[name]);
        m_cards[name]->raise(); // That puts it last among its parent's children, whose order the Tab key follows.
    }
    m_add->raise();
    widgets::tabAfter(this, widget());
}

void SectionList::edit(const QString& section)
{
    if (SectionCard* card = m_cards.value(section)) {
        card->beginEditing();
        bringIntoView(card);
    }
}

void SectionList::review(const QString& section)
{
    if (SectionCard* card = m_cards.value(section)) {
        card->review();
        bringIntoView(card);
    }
}

void SectionList::bringIntoView(QWidget* card)
{
    // The card has its new size only after the next layout.
    QTimer::singleShot(0, card, [this, card] {
        widget()->layout()->activate();
        widget()->resize(widget()->width(), std::max(viewport()->height(), widget()->minimumSizeHint().height()));
        ensureVisible(0, card->geometry().bottom(), 0, widgets::margin);
        ensureVisible(0, std::max(card->y(), card->geometry().bottom() - viewport()->height()), 0, 0);
    });
}

} // namespace faultline
