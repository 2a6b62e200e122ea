#pragma once

#include "app/cli/commands.h"
#include "models/domain/machine/machine.h"
#include "models/domain/planning/runoptions.h"

namespace faultline::cli {

QCommandLineOption machineOption();
Result<Machine> chosenMachine(const Invocation& call);

QList<QCommandLineOption> cellOptions();
/// Returns the cells that --toolchain and --target select. A name that the machine lacks is an error.
Result<QList<CellKey>> chooseCells(const Machine& machine, const Finding& finding, const RunOptions& runOptions,
                                   const QCommandLineParser& options);

/// Returns those of the cells that the options choose. `what` names what is to be run, for the error.
Result<QList<CellKey>> chooseAmong(const QList<CellKey>& possible, const Machine& machine, const QString& what,
                                   const QCommandLineParser& options);

} // namespace faultline::cli
