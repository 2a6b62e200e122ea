#pragma once

#include "models/domain/machine/machine.h"

namespace faultline {

/// What a compiler says of the flags probe when the flags do not switch the program's directives on.
inline const QString directivesOff = u"these flags leave the directives off"_s;

/// The commands for one program with one toolchain on one target.
struct Recipe {
    const Variant& variant;
    const Machine& machine;
    const Install& install;
    const MachineTarget& target;
    QString setting; ///< A sweep's: words such as NAME=value are variables, and the others are flags.

    /// The machine's shell code, then the toolchain's.
    QString setup() const;
    QStringList environment() const;
    /// What own build steps call the compilers with their flags, then the libraries. Empty without such steps.
    QStringList compilerVariables() const;
    QStringList build() const;
    QString run() const;
    /// All the above, as a person would type them. `folder` is the one to build in, if that matters.
    QString commands(const QString& folder = {}) const;

    /// Lines for resources/jobs/harness.sh: set-up, and the checks of compiler and flags. Runs can share them.
    QStringList sharedSteps() const;
    /// Those of one run in its folder, from the check of the device on.
    QStringList ownSteps() const;
    /// The files that those checks compile. They lie in the job's folder.
    QList<SourceFile> probes() const;
};

/// A program that says whether an offloaded region leaves the host.
SourceFile deviceProbe(Language language, Model model);

} // namespace faultline
