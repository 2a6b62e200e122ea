#pragma once

#include <QAction>
#include <QPointer>

class QMenuBar;

namespace faultline {

struct MenuCommand {
    QPointer<QAction> action;
    QString menu; ///< This is the menu's path, such as "File" or "File › Recent Workspaces".
    QString name;
    QString keys;
};

/// Returns every entry of the menus, as each would read if its menu were opened at this moment.
QList<MenuCommand> commandsIn(const QMenuBar& bar);

} // namespace faultline
