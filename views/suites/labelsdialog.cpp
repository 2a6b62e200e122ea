#include "views/suites/labelsdialog.h"

#include "models/state/compare/importedsuites.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"

namespace faultline {

void askForLabels(ImportedSuites& suites, QList<SuiteFile> files, QWidget* parent)
{
    if (files.isEmpty()) {
        return;
    }
    const SuiteFile file = files.takeFirst();
    auto* dialog = new FormDialog(u"Version and Target"_s, u"Save"_s, parent);
    QLabel* text = widgets::paragraph(u"explanation"_s);
    text->setText(
        u"%1 does not say what it ran with. What you leave empty stays unknown; you can give it later under Results › Files."_s
            .arg(file.path));
    const bool proposes = file.labels.toolchain.isEmpty() && !file.proposedToolchain.isEmpty();
    if (proposes) {
        text->setText(text->text() + u" The toolchain below is the one that its outputs name."_s);
    }
    dialog->form().addRow(text);
    QLineEdit* toolchain =
        dialog->addLine(u"&Toolchain"_s, u"toolchain"_s, proposes ? file.proposedToolchain : file.labels.toolchain,
                        u"Such as NVHPC 23.1, or the version alone"_s);
    QLineEdit* target = dialog->addLine(u"T&arget"_s, u"target"_s, file.labels.target, u"Such as A100 or CPU"_s);
    dialog->form().setRowVisible(toolchain, file.lacksVersion);
    dialog->form().setRowVisible(target, file.lacksTarget);
    (file.lacksVersion ? toolchain : target)->setFocus();
    QObject::connect(
        dialog, &QDialog::accepted, parent, [=, &suites] { askForLabels(suites, files, parent); },
        Qt::QueuedConnection);
    dialog->present([=, &suites](const FormDialog::Done& done) {
        const SuiteLabels labels{toolchain->text().simplified(), target->text().simplified()};
        suites.relabelFile(file.id, labels, dialog, done);
    });
}

} // namespace faultline
