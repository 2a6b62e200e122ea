#include "views/qualify/newrelease.h"

#include "models/domain/centres/successor.h"
#include "models/domain/planning/presets.h"
#include "models/state/rerun/machineeditor.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"
#include "views/machines/machineforms.h"

namespace faultline {
namespace {

void editSuccessor(MachineEditor& machineEditor, const Machine& machine, const NewRelease& release, QWidget* parent,
                   const std::function<void(const Toolchain&)>& ready)
{
    const QList<Install> models = entriesNearest(machine.installs, release.toolchain);
    if (models.isEmpty()) {
        machineforms::editInstall(machineEditor, machine, presets::install(release.toolchain, {}), {}, parent, ready);
        return;
    }
    const QStringList kept = modulesToCheck(models.first(), release);
    const QString hint = kept.isEmpty()
                             ? QString()
                             : u"These modules are as in %1, and this release may need newer ones: %2."_s.arg(
                                   models.first().toolchain.label(), kept.join(u", "_s));
    machineforms::editInstall(machineEditor, machine, successorOf(models.first(), release), {}, parent, ready, hint);
}

} // namespace

void askForNewRelease(MachineEditor& machineEditor, const QList<Machine>& machines, const QString& family,
                      QWidget* parent, const std::function<void(const Toolchain&)>& ready)
{
    auto* dialog = new FormDialog(u"Add a Release"_s, u"Continue"_s, parent);
    QLineEdit* name = dialog->addLine(u"&Family"_s, u"family"_s, family, u"Such as GCC"_s);
    QLineEdit* version = dialog->addLine(u"&Version"_s, u"version"_s, {}, u"As the compiler gives it"_s);
    QComboBox* where = widgets::choice(u"machine"_s, u"Machine"_s);
    dialog->form().addRow(u"&Machine"_s, where);
    dialog->addHint(u"You then see a copy of that machine's nearest toolchain, to correct and save."_s);
    for (const Machine& machine : machines) {
        where->addItem(machine.label());
    }
    const auto releaseCount = [&](const Machine& machine) {
        return std::ranges::count(machine.installs, family,
                                  [](const Install& install) { return install.toolchain.family; });
    };
    where->setCurrentIndex(int(std::ranges::max_element(machines, {}, releaseCount) - machines.begin()));
    version->setFocus();
    dialog->present([=, &machineEditor](const FormDialog::Done& done) {
        const Toolchain toolchain{name->text().simplified(), version->text().simplified()};
        if (machines.isEmpty() || toolchain.family.isEmpty() || toolchain.version.isEmpty()) {
            done(fail(machines.isEmpty() ? u"Add a machine on the Machines page first."_s
                                         : u"Give the release's family and version."_s));
            return;
        }
        const Machine& machine = machines[where->currentIndex()];
        done({});
        if (std::ranges::contains(machine.installs, toolchain, &Install::toolchain)) {
            ready(toolchain);
        } else {
            machineEditor.readProfiles(parent, [=, &machineEditor](const QList<Profile>& profiles) {
                editSuccessor(machineEditor, machine, {toolchain, profileOf(machine, profiles).companionsOf(toolchain)},
                              parent, ready);
            });
        }
    });
}

} // namespace faultline
