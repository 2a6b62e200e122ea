#include "views/list/searchmenus.h"

#include "models/items/displaytext.h"
#include "models/state/findinglist.h"
#include "views/common/widgets.h"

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

void fillOrders(QMenu* menu, QTableView& table)
{
    static const QHash<int, QString> longerNames{
        {FindingListModel::Matrix, u"Failing cells"_s},
        {FindingListModel::Changed, u"Latest change"_s},
        {FindingListModel::Priority, u"Wrong answers and regressions first"_s}};
    const auto [sorted, direction] = static_cast<const FindingListModel*>(table.model())->sorting();
    const bool reversed = direction == Qt::DescendingOrder;
    for (int column = 0; column < FindingListModel::ColumnCount; ++column) {
        const QString name = longerNames.value(column, table.model()->headerData(column, Qt::Horizontal).toString());
        addChoice(menu, name, column == sorted, [&table, column] { table.sortByColumn(column, Qt::AscendingOrder); });
    }
    menu->addSeparator();
    const Qt::SortOrder opposite = reversed ? Qt::AscendingOrder : Qt::DescendingOrder;
    addChoice(menu, u"Reversed"_s, reversed,
              [&table, column = int(sorted), opposite] { table.sortByColumn(column, opposite); });
}

} // namespace faultline::searchmenus
