#pragma once

#include "models/workspace/edit/editguard.h"

class QWidget;

namespace faultline {

class Editor;

/// Each asks for the triager's reason, and then overrules the rules for the finding on display.
namespace overrules {

/// "Move to “fails another way”…", or nothing for a cell that cannot be moved.
QString moveText(const Cell* cell);
void moveCell(Editor& editor, const ShownPtr& shown, const Cell& cell, QWidget* parent);
void voidRun(Editor& editor, const ShownPtr& shown, const Run& run, QWidget* parent);

} // namespace overrules

} // namespace faultline
