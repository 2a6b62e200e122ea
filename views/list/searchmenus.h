#pragma once
#include <functional>

class QMenu;
class QTableView;

namespace faultline {

class FindingList;

/// These functions build the menus above the list. Each fills an empty menu from the current state.
namespace searchmenus {

/// Calls `filled` once the counts have come.
void fillFilters(QMenu* menu, FindingList& list, std::function<void()> filled);
void fillOrders(QMenu* menu, QTableView& table);

} // namespace searchmenus

} // namespace faultline
