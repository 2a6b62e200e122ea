#pragma once

#include "app/cli/commands.h"
#include "models/tickets/bundle/bundle.h"

namespace faultline::cli {

/// Returns --test, --machine and --yes.
QList<QCommandLineOption> bundleTestOptions();

/// Tests the bundle on the machine that --machine names, or else on the first that has its cell, and waits for the end.
/// It asks first, unless --yes is given, and prints only on standard error. `Done` means that the outcome is recorded,
/// so compose the ticket again to learn it.
Exit testBundle(const tickets::Bundle& bundle, const Invocation& call);

} // namespace faultline::cli
