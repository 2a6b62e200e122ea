#pragma once

#include "models/domain/run/run.h"

namespace faultline {

/// Describes how the kernel, the scheduler, a launcher or the site ended or prevented a step. Such a step does not
/// count as a result.
struct OutsideEnding {
    enum class Kind {
        OutOfMemory,
        Killed,     ///< The step got SIGKILL, and nothing says why. It may have run out of memory.
        Terminated, ///< The job was cancelled or preempted, reached its wall time or lost a node.
        NotStarted,
        LauncherRefused,
        ResourceLimit, ///< The step reached the `ulimit` of CPU time or file size.
        MachineFault,  ///< The disk or quota is full, or a library, licence, device or driver is wrong or missing.
    };
    Kind kind = Kind::Killed;
    QString line; ///< This line of the output reports the ending. It is empty if only the exit status does.
};

/// Returns how a failed compilation or run was ended from outside, or nothing if the failure is a real result. It is a
/// real result when one task crashes and the launcher then ends the others, or when a device runs out of memory.
std::optional<OutsideEnding> outsideEndingOf(const Observation& observation);

} // namespace faultline
