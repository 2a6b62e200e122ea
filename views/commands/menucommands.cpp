#include "views/commands/menucommands.h"

#include "models/domain/base/result.h"
#include "views/commands/livemenu.h"

#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>

namespace faultline {
namespace {

QString plainName(const QAction& action)
{
    static const QRegularExpression mnemonic(u"&(.)"_s);
    return action.text().replace(mnemonic, uR"(\1)"_s);
}

void addCommands(const QWidget& holder, const QStringList& path, QList<MenuCommand>& commands)
{
    for (QAction* action : holder.actions()) {
        if (QMenu* menu = QMenu::menuInAction(action)) {
            if (auto* live = qobject_cast<LiveMenu*>(menu)) {
                live->refresh();
            }
            addCommands(*menu, path + QStringList{plainName(*action)}, commands);
        } else if (!action->isSeparator()) {
            commands << MenuCommand{action, path.join(u" › "_s), plainName(*action),
                                    action->shortcut().toString(QKeySequence::NativeText)};
        }
    }
}

} // namespace

QList<MenuCommand> commandsIn(const QMenuBar& bar)
{
    QList<MenuCommand> commands;
    addCommands(bar, {}, commands);
    return commands;
}

} // namespace faultline
