#include "models/remote/schedulers/scheduler.h"

#include <array>
#include <utility>

namespace faultline {

EnumNames<QueueState::Kind> enumNames(QueueState::Kind)
{
    static constexpr auto names = std::to_array<EnumName<QueueState::Kind>>({
        {QueueState::Kind::Unknown, u"unknown", u"unknown"},
        {QueueState::Kind::Waiting, u"waiting", u"waiting"},
        {QueueState::Kind::Running, u"running", u"running"},
        {QueueState::Kind::Ended, u"ended", u"ended"},
    });
    return names;
}

std::shared_ptr<const Scheduler> schedulerFor(const Machine& machine)
{
    switch (machine.scheduler) {
#define FAULTLINE_CASE(Name, key, label)                                                                               \
    case SchedulerKind::Name: return make##Name##Scheduler(machine);
        FAULTLINE_SCHEDULERS(FAULTLINE_CASE)
#undef FAULTLINE_CASE
    }
    std::unreachable();
}

std::chrono::milliseconds pollInterval(const Machine& machine)
{
    const double seconds = machine.pollSeconds.value_or(machine.scheduler == SchedulerKind::Direct ? 0.25 : 15);
    return std::chrono::milliseconds(std::max(10, qRound(seconds * 1000)));
}

} // namespace faultline
