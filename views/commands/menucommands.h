#pragma once

#include <QAction>
#include <QPointer>

class QMenuBar;

namespace faultline {

struct MenuCommand {
    QPointer<QAction> action;
    QString menu; ///< "File", "File › Recent Workspaces".
    QString name;
    QString keys;
};

/// Every entry of the menus, as each would read if its menu were opened now.
QList<MenuCommand> commandsIn(const QMenuBar& bar);

} // namespace faultline
