#pragma once

#include "models/domain/base/cellkey.h"

class QWidget;

namespace faultline {

class Desk;

/// Asks for a folder, and writes the C-Vise script for this cell of the current finding into it.
void chooseReduction(Desk& desk, const std::optional<CellKey>& cellKey, QWidget* parent);

} // namespace faultline
