#pragma once

#include "models/domain/finding/finding.h"

class QWidget;

namespace faultline {

class Desk;

/// Each asks for the triager's reason, and then overrules the rules for the finding on display.
namespace cellMoves {

/// "Move to “fails another way”…", or nothing for a cell that cannot be moved.
QString moveText(const Cell* cell);
void moveCell(Desk& desk, const Cell& cell, QWidget* parent);
void voidRun(Desk& desk, const Run& run, QWidget* parent);

} // namespace cellMoves

} // namespace faultline
