#include "views/list/listpane.h"

#include "models/domain/workflow/queues.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/list/bulkeditdialog.h"
#include "views/list/findingtable.h"
#include "views/list/searchmenus.h"

#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace faultline {
namespace {

void dropDown(QMenu* menu, const QWidget* button)
{
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
}

} // namespace

ListPane::ListPane(FindingList& list, CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_current(current),
      m_editor(editor),
      m_search(widgets::lineField(u"search"_s, u"Search (Ctrl+K)"_s)),
      m_filter(widgets::button(u"filters"_s, u"Filter"_s, u"menu"_s)),
      m_top(widgets::row({m_search})),
      m_wide(widgets::button(u"wideList"_s, {}, u"link"_s)),
      m_table(new FindingTable(list, current)),
      m_nothing(widgets::paragraph(u"nothingFound"_s, u"muted"_s)),
      m_count(widgets::label(u"findingCount"_s, u"muted"_s)),
      m_bulk(widgets::button(u"bulkEdit"_s, {}, u"link"_s)),
      m_allRead(widgets::button(u"markAllRead"_s, u"Mark all read"_s, u"link"_s))
{
    // The clear button is added on first use, because loading its icon would take a tenth of the start-up time.
    connect(
        m_search, &QLineEdit::textChanged, this, [this] { m_search->setClearButtonEnabled(true); },
        Qt::SingleShotConnection);
    m_search->setAccessibleName(u"Search findings"_s);
    m_search->setToolTip(u"Words, \"a phrase\", and filters such as family:CCE -ticket:yes tag:mpi changed:7d"_s);

    m_nothing->setMargin(widgets::margin);
    m_nothing->hide();
    m_allRead->hide();
    m_wide->setToolTip(u"All columns, across the window (Ctrl+T)"_s);
    showWide(false);
    QPushButton* sort = widgets::button(u"sort"_s, u"Sort"_s, u"menu"_s);

    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(widgets::gap, widgets::gap, widgets::gap, 4);
    controls->setSpacing(4);
    m_top->setSpacing(2);
    controls->addLayout(m_top);
    QHBoxLayout* menus = widgets::row({m_filter, sort, nullptr, m_wide});
    menus->setSpacing(0);
    controls->addLayout(menus);
    m_count->setContentsMargins(widgets::margin, 5, 0, 5);

    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(controls);
    layout->addWidget(m_nothing);
    layout->addWidget(m_table, 1);
    layout->addLayout(widgets::row({m_count, nullptr, m_allRead, m_bulk}));

    connect(m_search, &QLineEdit::textEdited, &list, &FindingList::searchWhileTyping);
    connect(m_filter, &QPushButton::clicked, this, &ListPane::openFilters);
    connect(m_allRead, &QPushButton::clicked, this, &ListPane::allReadRequested);
    connect(sort, &QPushButton::clicked, this, [this, sort] {
        QMenu* menu = newMenu();
        searchmenus::fillOrders(menu, *m_table);
        dropDown(menu, sort);
    });
    connect(m_wide, &QPushButton::clicked, this, &ListPane::widthToggled);
    connect(m_bulk, &QPushButton::clicked, this, [this] { editSelection(); });
    connect(m_table, &FindingTable::selectionMoved, this, &ListPane::showCount);
    connect(&list, &FindingList::listed, this, &ListPane::showCount);
    connect(&list, &FindingList::queryChanged, this, [this] {
        if (m_search->text() != m_list.query()) {
            m_search->setText(m_list.query());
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
    searchmenus::fillFilters(menu, m_list, [this, menu] { dropDown(menu, m_filter); });
}

void ListPane::addTravelButton(const QString& name, Qt::ArrowType arrow, QAction* action)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setDefaultAction(action);
    button->setArrowType(arrow);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    m_top->insertWidget(m_top->count() - 1, button);
}

void ListPane::editSelection(std::optional<Legality> verdict)
{
    if (const QStringList ids = m_table->selectedIds(); !ids.isEmpty()) {
        dialogs::open(new BulkEditDialog(m_list, m_editor, ids, verdict, window()));
    }
}

void ListPane::showWide(bool wide)
{
    m_wide->setText(wide ? u"Back to the finding"_s : u"Table"_s);
}

void ListPane::keyPressEvent(QKeyEvent* event)
{
    if (m_search->hasFocus() && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Return)) {
        m_current.selectFirstIfHidden();
        m_table->setFocus();
    } else if (event->key() == Qt::Key_Escape) {
        m_list.search({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ListPane::showCount()
{
    const qsizetype shown = m_list.model().rowCount();
    const QString all = counted(m_list.all().size(), u"finding");
    m_count->setText(shown == m_list.all().size() ? all : u"%1 of %2"_s.arg(shown).arg(all));
    widgets::showText(m_nothing, shown == 0 ? m_list.whyEmpty() : QString());

    const qsizetype selected = m_table->selectedIds().size();
    m_bulk->setText(u"Edit %1…"_s.arg(selected));
    m_bulk->setVisible(selected > 1);
    m_allRead->setVisible(selected <= 1 && shown > 0 && m_list.listedQuery().trimmed() == inboxQuery);
}

} // namespace faultline
