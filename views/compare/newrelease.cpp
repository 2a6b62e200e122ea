#include "views/compare/newrelease.h"

#include "models/domain/planning/presets.h"
#include "models/state/desk.h"
#include "views/common/formdialog.h"
#include "views/common/widgets.h"
#include "views/machines/machineforms.h"

namespace faultline {

void askForNewRelease(Desk& desk, const QString& family, QWidget* parent,
                      const std::function<void(const Toolchain&)>& ready)
{
    const QList<Machine> machines = desk.machines();
    auto* dialog = new FormDialog(u"Check a New Release of "_s + family, u"Continue"_s, parent);
    QLineEdit* version = dialog->addLine(u"&Version"_s, u"version"_s, {}, u"As the compiler gives it"_s);
    QComboBox* where = widgets::choice(u"machine"_s, u"Machine"_s);
    dialog->form().addRow(u"&Machine"_s, where);
    dialog->addHint(
        u"You then see its toolchain entry, and the script that reruns every open finding of this family."_s);
    for (const Machine& machine : machines) {
        where->addItem(machine.label());
    }
    where->setCurrentIndex(int(std::ranges::max_element(machines, {},
                                                        [&](const Machine& machine) {
                                                            return std::ranges::count(
                                                                machine.installs, family, [](const Install& install) {
                                                                    return install.toolchain.family;
                                                                });
                                                        }) -
                               machines.begin()));
    version->setFocus();
    dialog->present([=, &desk](const FormDialog::Done& done) {
        const Toolchain toolchain{family, version->text().simplified()};
        if (machines.isEmpty() || toolchain.version.isEmpty()) {
            done(fail(machines.isEmpty() ? u"Add a machine on the Machines page first."_s
                                         : u"Give the release's version."_s));
            return;
        }
        const Machine& machine = machines[where->currentIndex()];
        done({});
        std::ranges::contains(machine.installs, toolchain, &Install::toolchain)
            ? ready(toolchain)
            : machineforms::editInstall(desk, machine, presets::successor(machine, toolchain), {}, parent, ready);
    });
}

} // namespace faultline
