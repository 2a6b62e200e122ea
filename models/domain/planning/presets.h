#pragma once

#include "models/domain/machine/machine.h"
#include "models/domain/offtarget/catalog.h"

/// Starting points for the machines file. The user sees and may change each before it is stored.
namespace faultline::presets {

QStringList families();

/// The usual drivers and flags of a family. `arch` is a GPU's, such as gfx942 or sm_80, or empty for none.
Install install(const Toolchain& toolchain, const QString& arch);

/// The machine's newest install of the family with the version replaced, or the preset where it has none.
Install successor(const Machine& machine, const Toolchain& toolchain);
/// A checkout's target, with the variables and flags of its memory mode.
MachineTarget target(const CatalogTarget& known);

struct Offer {
    QString title;
    Install install;
};
/// A checkout's toolchains, each with the set-up that it has on one of the checkout's machines, and limited to those of
/// `machine`'s targets that it builds for.
QList<Offer> offers(const Catalog& catalog, const Machine& machine);

} // namespace faultline::presets
