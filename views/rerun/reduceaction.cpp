#include "views/rerun/reduceaction.h"

#include "models/jobs/reducing.h"
#include "models/remote/script/reduction.h"
#include "models/state/desk.h"
#include "views/common/dialogs.h"

namespace faultline {
namespace {

/// Where the cell last ran, or else the first that can run it.
Result<Machine> machineFor(const Finding& finding, const CellKey& cellKey, QList<Machine> machines)
{
    machines.removeIf([&](const Machine& machine) { return !machine.installFor(cellKey, finding.program); });
    if (machines.isEmpty()) {
        return fail(u"No machine can run %1, so there are no commands to reduce with."_s.arg(cellKey.label()));
    }
    Machine chosen = machines.first();
    for (const Run& run : finding.runs) {
        chosen = run.cellKey == cellKey ? machines::named(machines, run.machine).value_or(chosen) : chosen;
    }
    return chosen;
}

} // namespace

void chooseReduction(Desk& desk, const std::optional<CellKey>& cellKey, QWidget* parent)
{
    const FindingPtr finding = desk.current();
    if (!cellKey) {
        emit desk.statusMessage(u"Select a failing cell first."_s);
        return;
    }
    const Result<Machine> machine = machineFor(*finding, *cellKey, desk.machines());
    if (const auto kit =
            machine.and_then([&](const Machine& found) { return reductionKit(*finding, found, *cellKey); });
        !kit) {
        emit desk.failed(kit.error().message);
        return;
    }
    dialogs::chooseFolder(
        parent, u"Folder for the C-Vise Script"_s, [=, &desk, cell = *cellKey](const QString& folder) {
            desk.workspaceThread().work([=] { return exportReduction(*finding, *machine, cell, folder); }, &desk,
                                        [&desk](const Result<QString>& done) {
                                            done ? emit desk.statusMessage(*done)
                                                 : emit desk.failed(done.error().message);
                                        });
        });
}

} // namespace faultline
