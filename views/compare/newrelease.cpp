#include "views/compare/newrelease.h"

#include "models/domain/planning/presets.h"
#include "models/state/compare/familyreleases.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"
#include "views/machines/machineforms.h"

namespace faultline {

void askForNewRelease(MachineEditor& machineEditor, const QList<Machine>& machines, const FamilyReleases& releases,
                      QWidget* parent, const std::function<void(const Toolchain&)>& ready)
{
    auto* dialog = new FormDialog(u"Check a New Release of "_s + releases.family(), u"Continue"_s, parent);
    QLineEdit* version = dialog->addLine(u"&Version"_s, u"version"_s, {}, u"As the compiler gives it"_s);
    QComboBox* where = widgets::choice(u"machine"_s, u"Machine"_s);
    dialog->form().addRow(u"&Machine"_s, where);
    dialog->addHint(
        u"You then see its toolchain entry, and the script that reruns every open finding of this family."_s);
    for (const Machine& machine : machines) {
        where->addItem(machine.label());
    }
    where->setCurrentIndex(int(releases.likeliestMachine(machines)));
    version->setFocus();
    dialog->present([=, &machineEditor, family = releases.family()](const FormDialog::Done& done) {
        const Toolchain toolchain{family, version->text().simplified()};
        if (machines.isEmpty() || toolchain.version.isEmpty()) {
            done(fail(machines.isEmpty() ? u"Add a machine on the Machines page first."_s
                                         : u"Give the release's version."_s));
            return;
        }
        const Machine& machine = machines[where->currentIndex()];
        done({});
        if (std::ranges::contains(machine.installs, toolchain, &Install::toolchain)) {
            ready(toolchain);
        } else {
            machineforms::editInstall(machineEditor, machine, presets::successor(machine, toolchain), {}, parent,
                                      ready);
        }
    });
}

} // namespace faultline
