#pragma once

#include "models/domain/base/enumnames.h"

namespace faultline {

/// Why a run is no result. docs/rules.md describes the two kinds.
enum class VoidCause {
    None,

    // The machine failed, so the run says nothing about the program and counts for nothing.
    SetUp,
    Compiler, ///< It could not be started, or is not the cell's.
    Flags,
    OwnSteps,
    Launcher,
    Device,
    Machine, ///< A full disk, a missing library and the like.
    Stopped, ///< The user or the scheduler ended the job.
    Lost,    ///< The job's log has no record of the run.

    // The program may be at fault, so the run keeps its cell unknown.
    Memory,
    Output,
    Killed,  ///< By SIGKILL or at a `ulimit`, which is how a machine stops a program that runs away.
    TornLog, ///< The program's output could not be written whole.
};
EnumNames<VoidCause> enumNames(VoidCause);

/// Returns true for the causes behind which the bug may be hiding.
inline bool isInconclusive(VoidCause cause)
{
    return cause >= VoidCause::Memory;
}

} // namespace faultline
