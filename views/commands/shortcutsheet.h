#pragma once

#include "views/commands/menucommands.h"

namespace faultline {

/// Shows each command that has a key, by menu.
void showShortcutSheet(const QList<MenuCommand>& commands, QWidget* parent);

} // namespace faultline
