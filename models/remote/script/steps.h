#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

/// The steps of a run. Their keys are their names in the job's script and log, and never change.
enum class StepKind {
    Unknown, ///< The log names a step that this release does not know.
    SetUp,
    Surroundings, ///< It notes the modules and variables.
    Gpu,
    Version,
    Banner, ///< It asks a compiler for its vendor, where another command gives the version.
    ProbeFlags,
    ProbeCompile,
    ProbeLaunch,
    Folder, ///< It makes the build folder that a finding demands.
    ProbeRun,
    Compile,
    OwnBuild,
    ProbeProgram, ///< It checks that the program's own build steps made an executable.
    ProbePragmas,
    Run,
    Gather,      ///< The test of a bundle builds again, so that the compiler leaves the files that a tracker wants.
    Attachments, ///< It prints those files.
};
EnumNames<StepKind> enumNames(StepKind);

/// Returns true if `timeout` ended a step at its time limit. Before the limit, the same exit codes mean something else:
/// the program chose them, or was killed from outside, as for using too much memory.
bool timedOut(int exitCode, qint64 milliseconds, int limitSeconds);
/// Returns the same rule as the bash function `timed_out`, for scripts that judge a step without Faultline.
QString timedOutInBash();

} // namespace faultline
