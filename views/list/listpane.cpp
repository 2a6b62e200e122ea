#include "views/list/listpane.h"

#include "models/state/desk.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/list/bulkeditdialog.h"
#include "views/list/findingtable.h"
#include "views/list/searchmenus.h"

#include <QKeyEvent>
#include <QMenu>

namespace faultline {
namespace {

QString whyNothing(const Desk& desk)
{
    for (const Query::Filter& filter : Query::parse(desk.query()).filters) {
        if (const Query alone{.filters = {filter}};
            !filter.excludes &&
            std::ranges::none_of(desk.all(), [&](const Summary& summary) { return alone.admits(summary); })) {
            return u"No finding has %1:%2. Filter lists the values."_s.arg(keyOf(filter.facet.kind),
                                                                           filter.facet.value);
        }
    }
    return u"No finding matches. Escape clears the search."_s;
}

void dropDown(QMenu* menu, const QWidget* button)
{
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
}

} // namespace

ListPane::ListPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_search(widgets::lineField(u"search"_s, u"Search findings (Ctrl+K)"_s)),
      m_filter(widgets::button(u"filters"_s, u"Filter"_s, u"menu"_s)),
      m_saved(widgets::button(u"savedSearches"_s, u"Saved"_s, u"menu"_s)),
      m_wide(widgets::button(u"wideList"_s, {}, u"link"_s)),
      m_table(new FindingTable(desk)),
      m_nothing(widgets::paragraph(u"nothingFound"_s, u"muted"_s)),
      m_count(widgets::label(u"findingCount"_s, u"muted"_s)),
      m_bulk(widgets::button(u"bulkEdit"_s, {}, u"link"_s))
{
    // Loading its icon would take a tenth of the start.
    connect(
        m_search, &QLineEdit::textChanged, this, [this] { m_search->setClearButtonEnabled(true); },
        Qt::SingleShotConnection);
    m_search->setAccessibleName(u"Search findings"_s);
    m_search->setToolTip(u"Words, \"a phrase\", and filters such as family:CCE status:open -ticket:yes"_s);

    m_nothing->setMargin(widgets::margin);
    m_nothing->hide();
    m_wide->setToolTip(u"All columns, across the window (Ctrl+T)"_s);
    showWide(false);
    QPushButton* sort = widgets::button(u"sort"_s, u"Sort"_s, u"menu"_s);

    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(widgets::gap, widgets::gap, widgets::gap, 4);
    controls->setSpacing(4);
    controls->addWidget(m_search);
    QHBoxLayout* menus = widgets::row({m_filter, m_saved, sort, nullptr, m_wide});
    menus->setSpacing(0);
    controls->addLayout(menus);
    m_count->setContentsMargins(widgets::margin, 5, 0, 5);

    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(controls);
    layout->addWidget(m_nothing);
    layout->addWidget(m_table, 1);
    layout->addLayout(widgets::row({m_count, nullptr, m_bulk}));

    connect(m_search, &QLineEdit::textEdited, &desk, &Desk::searchWhileTyping);
    connect(m_filter, &QPushButton::clicked, this, &ListPane::openFilters);
    connect(m_saved, &QPushButton::clicked, this, &ListPane::openSavedSearches);
    connect(sort, &QPushButton::clicked, this, [this, sort] {
        QMenu* menu = newMenu();
        searchmenus::fillOrders(menu, *m_table);
        dropDown(menu, sort);
    });
    connect(m_wide, &QPushButton::clicked, this, &ListPane::widthToggled);
    connect(m_bulk, &QPushButton::clicked, this, [this] { editSelection(); });
    connect(m_table, &FindingTable::selectionMoved, this, &ListPane::showCount);
    connect(&desk, &Desk::listed, this, &ListPane::showCount);
    connect(&desk, &Desk::queryChanged, this, [this] {
        if (m_search->text() != m_desk.query()) {
            m_search->setText(m_desk.query());
        }
    });
}

void ListPane::focusSearch()
{
    m_search->selectAll();
    m_search->setFocus();
}

QMenu* ListPane::newMenu()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void ListPane::openFilters()
{
    QMenu* menu = newMenu();
    searchmenus::fillFilters(menu, m_desk, [this, menu] { dropDown(menu, m_filter); });
}

void ListPane::openSavedSearches()
{
    QMenu* menu = newMenu();
    searchmenus::fillSaved(menu, m_desk);
    dropDown(menu, m_saved);
}

void ListPane::editSelection(std::optional<Legality> verdict)
{
    if (const QStringList ids = m_table->selectedIds(); !ids.isEmpty()) {
        dialogs::open(new BulkEditDialog(m_desk, ids, verdict, window()));
    }
}

void ListPane::showWide(bool wide)
{
    m_wide->setText(wide ? u"Back to the finding"_s : u"Table"_s);
}

void ListPane::keyPressEvent(QKeyEvent* event)
{
    if (m_search->hasFocus() && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Return)) {
        m_desk.selectFirstIfHidden();
        m_table->setFocus();
    } else if (event->key() == Qt::Key_Escape) {
        m_desk.search({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ListPane::showCount()
{
    const qsizetype shown = m_desk.list().rowCount();
    const QString all = counted(m_desk.all().size(), u"finding");
    m_count->setText(shown == m_desk.all().size() ? all : u"%1 of %2"_s.arg(shown).arg(all));
    widgets::showText(m_nothing, shown == 0 ? whyNothing(m_desk) : QString());

    const qsizetype selected = m_table->selectedIds().size();
    m_bulk->setText(u"Edit %1…"_s.arg(selected));
    m_bulk->setVisible(selected > 1);
}

} // namespace faultline
