#pragma once

#include <functional>

class QMenu;

/// Makes all text of the application larger or smaller, in windows that are open and in those that open later.
namespace faultline::fontzoom {

constexpr int actualSize = 100;

int percent();
/// The value is kept within the range that the menu offers.
void setPercent(int wanted);
/// Adds Zoom In, Zoom Out and Actual Size. `chosen` is told each size that the user chooses.
void addActions(QMenu* menu, const std::function<void(int percent)>& chosen);

} // namespace faultline::fontzoom
