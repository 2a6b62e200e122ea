#include "models/domain/vendormessages/endings.h"

#include "models/domain/vendormessages/scan.h"

namespace faultline {
namespace {

using EndingKind = OutsideEnding::Kind;

OutsideEnding endingOf(EndingKind kind, const vendors::Sighting& sighting)
{
    return {kind, sighting.lines.join(u' ')};
}

/// Returns an ending that the output states outright. It counts whatever else the output says, because such an ending
/// also makes tasks crash.
std::optional<OutsideEnding> statedEnding(const vendors::Sightings& seen, int exitCode)
{
    using enum vendors::Sign;
    static const QList<std::pair<vendors::Sign, EndingKind>> kinds{
        {OutOfMemory, EndingKind::OutOfMemory},   {NotStarted, EndingKind::NotStarted},
        {NotFound, EndingKind::NotStarted},       {ResourceLimit, EndingKind::ResourceLimit},
        {MachineFault, EndingKind::MachineFault}, {LauncherRefused, EndingKind::LauncherRefused}};
    for (const auto& [sign, kind] : kinds) {
        const vendors::Sighting* sighting = seen.of(sign);
        if (sighting && (sign != NotFound || exitCode == 126 || exitCode == 127)) {
            return endingOf(kind, *sighting);
        }
    }
    return std::nullopt;
}

/// Returns the ending that the exit status implies: SIGKILL (9), SIGTERM (15), SIGXCPU (24) or SIGXFSZ (25).
std::optional<OutsideEnding> endingByStatus(int exitCode)
{
    switch (signalInExitCode(exitCode)) {
    case 9: return OutsideEnding{EndingKind::Killed};
    case 15: return OutsideEnding{EndingKind::Terminated};
    case 24:
    case 25: return OutsideEnding{EndingKind::ResourceLimit};
    default: return std::nullopt;
    }
}

} // namespace

std::optional<OutsideEnding> outsideEndingOf(const Observation& observation)
{
    using enum vendors::Sign;
    if (observation.stage != Stage::CompileFail && observation.stage != Stage::RunFail) {
        return std::nullopt;
    }
    static const vendors::Scanner endings{OutOfMemory,     Killed,        KilledWithOthers, Terminated,
                                          Stopped,         TaskFailed,    NotStarted,       NotFound,
                                          LauncherRefused, ResourceLimit, MachineFault};
    static const vendors::Scanner crashes{Fault, Signal};
    const vendors::Sightings seen = endings.scan(observation.output);
    if (std::optional<OutsideEnding> stated = statedEnding(seen, observation.exitCode)) {
        return stated;
    }

    // The earliest message decides. A launcher ends the other tasks after a crash, and tasks may crash while they are
    // being ended.
    const vendors::Sighting* first = seen.earliest({TaskFailed, Killed, Terminated, Stopped});
    if (!first) {
        first = seen.of(KilledWithOthers);
    }
    if (!first) {
        return endingByStatus(observation.exitCode);
    }
    if (first->form->sign == TaskFailed) {
        return std::nullopt;
    }
    if (observation.stage == Stage::RunFail) {
        const vendors::Sightings own = crashes.scan(observation.output);
        if (const vendors::Sighting* crash = own.earliest({Fault, Signal});
            crash && crash->position < first->position) {
            return std::nullopt;
        }
    }
    if (const vendors::Sighting* reason = seen.of(Terminated); reason && first->form->sign == Stopped) {
        first = reason;
    }
    const bool killed = first->form->sign == Killed || first->form->sign == KilledWithOthers;
    return endingOf(killed ? EndingKind::Killed : EndingKind::Terminated, *first);
}

} // namespace faultline
