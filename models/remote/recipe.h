#pragma once

#include "models/domain/finding.h"
#include "models/domain/machine.h"

namespace faultline {

/// What a compiler says of the flags probe when the flags do not switch the program's directives on.
inline const QString directivesOff = u"these flags leave the directives off"_s;

/// The commands for one finding with one toolchain on one target.
struct Recipe {
    const Finding& finding;
    const Install& install;
    const MachineTarget& target;

    /// Set-up, build and run, as a person would type them.
    QString commands() const;
    /// The same as lines for resources/jobs/harness.sh, with the checks of compiler, flags and device.
    QStringList steps(const QString& folder, const QString& sources) const;
    /// The files that those checks compile. They lie in the job's folder.
    QList<SourceFile> probes() const;
};

/// A file from resources/jobs.
QString jobResource(const QString& name);

} // namespace faultline
