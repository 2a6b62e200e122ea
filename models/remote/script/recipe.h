#pragma once

#include "models/domain/machine/machine.h"
#include "models/domain/planning/sharing.h"

namespace faultline {

/// The commands for one program with one toolchain on one target.
struct Recipe {
    const Variant& variant;
    const Machine& machine;
    const Install& install;
    const MachineTarget& target;
    QString setting; ///< A sweep's setting. Words such as NAME=value are variables, and the others are flags.

    /// Returns the machine's set-up code, followed by the toolchain's.
    QString setup() const;
    /// Returns the line for resources/jobs/harness.sh that runs that code.
    QString setupStep() const;
    QStringList environment() const;
    /// Returns the lines that export $FC, $CC and $CXX with their flags, and last $LDLIBS, for a program's own steps.
    /// The list is empty for a program without such steps.
    QStringList compilerVariables() const;
    LastStep lastStep() const;
    /// Returns true if the program is run on a device, which a probe must then prove.
    bool usesDevice() const { return target.device && lastStep() == LastStep::Run; }
    /// Returns true if that device is not made of the node's own cores, as clang's x86-64 device is.
    bool usesGpu() const;
    /// Returns true if a build without a run is meant for a device, but the compiler would build for the host alone. No
    /// probe can tell then, so this goes by the flags.
    bool lacksOffloadOption() const;
    QStringList build() const;
    /// These two return an empty string for a program that starts in its build folder, or has no standard input.
    QString enterRunFolder() const;
    QString input() const;
    QString run() const;
    /// Returns all of the above as a person would type them. `folder` is the folder to build in, if that matters.
    QString commands(const QString& folder = {}) const;

    /// Returns the lines for resources/jobs/harness.sh that runs can share: the set-up, and the checks of compiler and
    /// flags.
    QStringList sharedSteps() const;
    /// Returns the lines of one run in its build folder, with the check of the device just before the program.
    QStringList runSteps(Sharing sharing) const;
    /// Returns the files that those checks compile. They go into the job's folder.
    QList<SourceFile> probes() const;
};

} // namespace faultline
