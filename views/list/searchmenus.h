#pragma once
#include <functional>

class QMenu;
class QTableView;

namespace faultline {

class FindingList;

/// The menus above the list. Each fills an empty menu with the state of the moment.
namespace searchmenus {

/// Calls `filled` once the counts have come.
void fillFilters(QMenu* menu, FindingList& list, std::function<void()> filled);
void fillSaved(QMenu* menu, FindingList& list);
void fillOrders(QMenu* menu, QTableView& table);

} // namespace searchmenus

} // namespace faultline
