#include "views/list/searchmenus.h"

#include "models/items/displaytext.h"
#include "models/state/desk.h"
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
    QAction* action = menu->addAction(widgets::withoutMnemonics(text), menu, act);
    action->setCheckable(true);
    action->setChecked(chosen);
    return action;
}

void askForName(Desk& desk, QWidget* parent)
{
    dialogs::open(new AskDialog(
        {u"Save Search"_s, desk.query(), u"A name for this search"_s, u"Save"_s},
        [&desk, query = desk.query()](const QString& name, QObject* context, AskDialog::Done done) {
            desk.saveSearch({name, query}, context, std::move(done));
        },
        parent));
}

} // namespace

void fillFilters(QMenu* menu, Desk& desk, std::function<void()> filled)
{
    desk.countFacets(menu, [menu, &desk, filled = std::move(filled)](const QList<FacetCount>& counts) {
        const Query query = Query::parse(desk.query());
        QMap<FacetKind, QMenu*> submenus;
        for (const FacetCount& count : counts) {
            QMenu*& submenu = submenus[count.facet.kind];
            submenu = submenu ? submenu : menu->addMenu(labelOf(count.facet.kind));
            const bool chosen = query.includes(count.facet);
            addChoice(submenu,
                      u"%1\t%2"_s.arg(displaytext::facet(count.facet).simplified(), QString::number(count.findings)),
                      chosen, [&desk, facet = count.facet] { desk.search(withFilterToggled(desk.query(), facet)); })
                ->setEnabled(chosen || count.findings > 0);
        }
        menu->addSeparator();
        menu->addAction(u"Clear All Filters"_s, menu, [&desk] { desk.search(withoutFilters(desk.query())); })
            ->setEnabled(!query.filters.isEmpty());
        filled();
    });
}

void fillSaved(QMenu* menu, Desk& desk)
{
    const QString query = desk.query().trimmed();
    const auto add = [&](const SavedSearch& search, const QString& count) {
        addChoice(menu, search.name + count, search.query == query, [&desk, search] { desk.search(search.query); });
    };
    for (const SavedSearch& search : readySearches()) {
        const Query parsed = Query::parse(search.query);
        add(search, u"\t%1"_s.arg(std::ranges::count_if(
                        desk.all(), [&](const Summary& summary) { return parsed.admits(summary); })));
    }
    menu->addSeparator();
    for (const SavedSearch& search : desk.savedSearches()) {
        add(search, {});
    }
    menu->addSeparator();
    menu->addAction(u"Save This Search…"_s, menu, [&desk, parent = menu->parentWidget()] { askForName(desk, parent); })
        ->setEnabled(!query.isEmpty());
    QMenu* removals = menu->addMenu(u"Remove"_s);
    removals->setEnabled(!desk.savedSearches().isEmpty());
    for (const SavedSearch& search : desk.savedSearches()) {
        removals->addAction(widgets::withoutMnemonics(search.name), menu, [&desk, search] {
            desk.saveSearch({search.name, {}}, &desk, [&desk, search](const Result<>& removed) {
                removed ? emit desk.statusMessage(u"Removed the search “%1”: %2"_s.arg(search.name, search.query))
                        : emit desk.failed(removed.error().message);
            });
        });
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
