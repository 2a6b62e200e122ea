#include "views/draft/stepsdialog.h"

#include "models/state/editor.h"
#include "models/workspace/edit/draftedits.h"
#include "views/common/filelist.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

enum Role { Text = Qt::UserRole, Flags };

void addFile(QListWidget* list, const SourceFile& file)
{
    auto* item = new QListWidgetItem(file.name, list);
    item->setData(Text, file.text);
    item->setData(Flags, file.flags);
    list->setCurrentItem(item);
}

/// Ties a field to one role of the list's current file.
void bind(QLineEdit* field, QListWidget* list, int role)
{
    QObject::connect(list, &QListWidget::currentItemChanged, field, [=](const QListWidgetItem* item) {
        field->setEnabled(item != nullptr);
        field->setText(item ? item->data(role).toString() : QString());
    });
    QObject::connect(field, &QLineEdit::textEdited, list,
                     [=](const QString& text) { list->currentItem()->setData(role, text); });
}

} // namespace

void editSteps(Editor& editor, const QString& findingId, const Reproducer& program, QWidget* parent)
{
    auto* dialog = new FormDialog(u"The Draft's Files and Steps"_s, u"Save"_s, parent);
    auto* list = new QListWidget;
    list->setObjectName(u"draftFiles"_s);
    dialog->form().addRow(u"Files"_s, fileListLayout(list, [=, &editor](const QStringList& paths) {
                              for (const QString& path : paths) {
                                  editor.readFile(path, dialog, [=](const Result<SourceFile>& file) {
                                      if (file) {
                                          addFile(list, *file);
                                      } else {
                                          dialog->showError(file.error().message);
                                      }
                                  });
                              }
                          }));
    bind(dialog->addLine(u"Its &name"_s, u"fileName"_s, {}), list, Qt::DisplayRole);
    bind(dialog->addLine(u"Its &flags"_s, u"fileFlags"_s, {}, u"For this file alone, such as -O0"_s), list, Flags);
    dialog->addHint(u"All files lie in one folder. Headers and include files are copied, and not compiled."_s);
    QPlainTextEdit* build =
        dialog->addCode(u"&Build"_s, u"build"_s, program.build, u"Shell code, in place of the usual commands"_s);
    dialog->addHint(
        u"$FC, $CC and $CXX are the cell's compilers with their flags. Without a run step, build “repro”."_s);
    QPlainTextEdit* run = dialog->addCode(u"&Run"_s, u"run"_s, program.run, u"Shell code, in place of ./repro"_s);
    QLineEdit* launcher = dialog->addLine(u"&Launcher"_s, u"launcher"_s, program.launcher,
                                          u"Words before the program, such as mpirun -n 2"_s);
    for (const SourceFile& file : program.files) {
        addFile(list, file);
    }
    list->setCurrentRow(0);
    list->setFocus();
    dialog->present([=, &editor](const FormDialog::Done& done) {
        QList<SourceFile> files;
        for (int row = 0; row < list->count(); ++row) {
            const QListWidgetItem* item = list->item(row);
            files << SourceFile{item->text().trimmed(), item->data(Text).toString(),
                                item->data(Flags).toString().simplified()};
        }
        Reproducer changed = program.withFiles(files);
        changed.build = build->toPlainText().trimmed();
        changed.run = run->toPlainText().trimmed();
        changed.launcher = launcher->text().simplified();
        editor.edit({findingId}, edits::setDraftProgram(changed), dialog, done);
    });
}

} // namespace faultline
