#include "views/list/searchmenus.h"

#include "models/items/displaytext.h"
#include "models/state/findinglist.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QTableView>

namespace faultline::searchmenus {
namespace {

template <class Act>
QAction* addChoice(QMenu* menu, const QString& text, bool chosen, const Act& act)
{
    QAction* action = menu->addAction(widgets::escapeMnemonics(text), menu, act);
    action->setCheckable(true);
    action->setChecked(chosen);
    return action;
}

void askForName(FindingList& list, QWidget* parent)
{
    dialogs::open(new AskDialog(
        {u"Save Search"_s, list.query(), u"A name for this search"_s, u"Save"_s},
        [&list, query = list.query()](const QString& name, QObject* context, AskDialog::Done done) {
            list.saveSearch({name, query}, context, std::move(done));
        },
        parent));
}

} // namespace

void fillFilters(QMenu* menu, FindingList& list, std::function<void()> filled)
{
    list.countFacets(menu, [menu, &list, filled = std::move(filled)](const QList<FacetCount>& counts) {
        const Query query = Query::parse(list.query());
        QMap<FacetKind, QMenu*> submenus;
        for (const FacetCount& count : counts) {
            QMenu*& submenu = submenus[count.facet.kind];
            submenu = submenu ? submenu : menu->addMenu(labelOf(count.facet.kind));
            const bool chosen = query.includes(count.facet);
            addChoice(submenu,
                      u"%1\t%2"_s.arg(displaytext::facet(count.facet).simplified(), QString::number(count.findings)),
                      chosen, [&list, facet = count.facet] { list.search(withFilterToggled(list.query(), facet)); })
                ->setEnabled(chosen || count.findings > 0);
        }
        menu->addSeparator();
        menu->addAction(u"Clear All Filters"_s, menu, [&list] { list.search(withoutFilters(list.query())); })
            ->setEnabled(!query.filters.isEmpty());
        filled();
    });
}

void fillSaved(QMenu* menu, FindingList& list)
{
    const QString query = list.query().trimmed();
    const auto add = [&](const SavedSearch& search, const QString& count) {
        addChoice(menu, search.name + count, search.query == query, [&list, search] { list.search(search.query); });
    };
    for (const SavedSearch& search : readySearches()) {
        add(search, u"\t%1"_s.arg(list.countAdmitted(search.query)));
    }
    menu->addSeparator();
    for (const SavedSearch& search : list.savedSearches()) {
        add(search, {});
    }
    menu->addSeparator();
    menu->addAction(u"Save This Search…"_s, menu, [&list, parent = menu->parentWidget()] { askForName(list, parent); })
        ->setEnabled(!query.isEmpty());
    QMenu* removals = menu->addMenu(u"Remove"_s);
    removals->setEnabled(!list.savedSearches().isEmpty());
    for (const SavedSearch& search : list.savedSearches()) {
        removals->addAction(widgets::escapeMnemonics(search.name), menu,
                            [&list, search] { list.removeSearch(search); });
    }
}

void fillOrders(QMenu* menu, QTableView& table)
{
    const int sorted = table.horizontalHeader()->sortIndicatorSection();
    const bool reversed = table.horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder;
    for (int column = 0; column < FindingListModel::ColumnCount; ++column) {
        const QString name = column == FindingListModel::Matrix
                                 ? u"Failing cells"_s
                                 : table.model()->headerData(column, Qt::Horizontal).toString();
        addChoice(menu, name, column == sorted, [&table, column] { table.sortByColumn(column, Qt::AscendingOrder); });
    }
    menu->addSeparator();
    addChoice(menu, u"Reversed"_s, reversed, [&table, sorted, reversed] {
        table.sortByColumn(sorted, reversed ? Qt::AscendingOrder : Qt::DescendingOrder);
    });
}

} // namespace faultline::searchmenus
