#pragma once

#include "models/workspace/edit/editguard.h"

class QWidget;

namespace faultline {

class Editor;

/// These functions ask for the user's reason, and then overrule a cell or void a run of the finding on display.
namespace overrules {

/// Returns "Not This Bug…" or "This Bug After All…", or an empty text for a cell that cannot be moved.
QString moveText(const Cell* cell);
void moveCell(Editor& editor, const ShownPtr& shown, const Cell& cell, QWidget* parent);
void voidRun(Editor& editor, const ShownPtr& shown, const Run& run, QWidget* parent);

} // namespace overrules

} // namespace faultline
