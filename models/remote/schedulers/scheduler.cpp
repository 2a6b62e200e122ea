#include "models/remote/schedulers/scheduler.h"

#include "models/remote/schedulers/direct.h"
#include "models/remote/schedulers/flux.h"
#include "models/remote/schedulers/slurm.h"

namespace faultline {

std::shared_ptr<const Scheduler> schedulerFor(const Machine& machine)
{
    switch (machine.scheduler) {
    case SchedulerKind::Slurm: return std::make_shared<SlurmScheduler>(machine.schedulerOptions);
    case SchedulerKind::Flux: return std::make_shared<FluxScheduler>(machine.schedulerOptions);
    case SchedulerKind::Direct: break;
    }
    return std::make_shared<DirectScheduler>();
}

std::chrono::milliseconds pollInterval(const Machine& machine)
{
    const double seconds = machine.pollSeconds.value_or(machine.scheduler == SchedulerKind::Direct ? 0.25 : 15);
    return std::chrono::milliseconds(std::max(10, qRound(seconds * 1000)));
}

} // namespace faultline
