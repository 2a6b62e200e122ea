#include "views/commands/shortcutsheet.h"

#include "views/common/dialogs.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

constexpr int sheetColumns = 3;

/// Returns the keys that belong to a widget and appear in no menu.
QList<MenuCommand> widgetKeys()
{
    const QString group = u"In the panes"_s;
    return {{nullptr, group, u"Next or previous control"_s, u"Tab, Shift+Tab"_s},
            {nullptr, group, u"Next tab of a pane"_s, u"Ctrl+Tab"_s},
            {nullptr, group, u"Select more cells or findings"_s, u"Shift+Arrows"_s},
            {nullptr, group, u"Edit or remove a citation"_s, u"Enter, Del"_s},
            {nullptr, group, u"Move a citation"_s, u"Ctrl+Up, Down"_s},
            {nullptr, group, u"Close, or drop refused text"_s, u"Esc"_s}};
}

} // namespace

void showShortcutSheet(const QList<MenuCommand>& commands, QWidget* parent)
{
    QList<MenuCommand> keyed = commands + widgetKeys();
    keyed.removeIf([](const MenuCommand& command) { return command.keys.isEmpty(); });

    auto* sheet = new QWidget;
    auto* columns = new QHBoxLayout(sheet);
    columns->setContentsMargins(widgets::margin, 0, widgets::margin, 0);
    columns->setSpacing(3 * widgets::margin);
    QFormLayout* column = nullptr;
    for (qsizetype index = 0; index < keyed.size(); ++index) {
        const MenuCommand& command = keyed[index];
        const bool startsColumn = !column || index * sheetColumns >= columns->count() * keyed.size();
        if (startsColumn) {
            column = new QFormLayout;
            column->setVerticalSpacing(2);
            columns->addLayout(column);
        }
        if (startsColumn || command.menu != keyed[index - 1].menu) {
            QLabel* title = widgets::heading(command.menu);
            title->setContentsMargins(0, widgets::gap, 0, 0);
            column->addRow(title);
        }
        QLabel* keys = widgets::label({}, u"muted"_s);
        QLabel* name = widgets::label({});
        keys->setText(command.keys);
        // The names of Undo and Redo end in the step that they would apply, which is left out here.
        const bool isReplay = command.name.startsWith(u"Undo ") || command.name.startsWith(u"Redo ");
        name->setText(isReplay ? command.name.section(u' ', 0, 0) : QString(command.name).remove(u'…'));
        column->addRow(keys, name);
    }

    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(u"Keyboard Shortcuts"_s);
    QPushButton* close = widgets::button(u"cancel"_s, u"Close"_s);
    close->setDefault(true);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    QWidget* area = widgets::scrolling(sheet);
    area->setFocusPolicy(Qt::TabFocus);
    QWidget* bottom = widgets::bar({nullptr, close});
    QVBoxLayout* layout = widgets::stack(dialog);
    layout->addWidget(area, 1);
    layout->addWidget(bottom);
    dialog->ensurePolished();
    dialog->resize(sheet->sizeHint() + QSize(widgets::margin, bottom->sizeHint().height() + widgets::margin));
    dialogs::open(dialog);
}

} // namespace faultline
