#include "views/entry/restoredialog.h"

#include "models/state/editor.h"
#include "views/common/dialogs.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"

#include <QListWidget>

namespace faultline {

void chooseFindingToRestore(Editor& editor, QWidget* parent)
{
    auto* dialog = new FormDialog(u"Restore a Removed Finding"_s, u"Restore"_s, parent);
    auto* list = new QListWidget;
    list->setObjectName(u"removedFindings"_s);
    list->setAccessibleName(u"Removed findings"_s);
    widgets::adviseWhenEmpty(list, u"No finding has been removed."_s);
    list->setProperty("role", u"field"_s);
    list->setSpacing(2);
    dialog->form().addRow(list);
    dialogs::introduce(dialog, u"A finding comes back with its runs and your decisions."_s);
    auto* restore = dialog->findChild<QPushButton*>(u"accept"_s);
    restore->setEnabled(false);
    QObject::connect(list, &QListWidget::itemDoubleClicked, restore, &QPushButton::click);
    editor.readRemoved(dialog, [=](const Result<QStringList>& ids) {
        dialog->showError(ids ? QString() : ids.error().message);
        list->addItems(ids.value_or(QStringList()));
        list->setCurrentRow(0);
        restore->setEnabled(list->count() > 0);
    });
    dialog->present([=, &editor](const FormDialog::Done& done) {
        if (list->currentItem()) {
            editor.restore(list->currentItem()->text(), dialog, done);
        } else {
            done({});
        }
    });
}

} // namespace faultline
