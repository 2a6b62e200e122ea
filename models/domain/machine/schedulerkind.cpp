#include "models/domain/machine/schedulerkind.h"

#include <array>

namespace faultline {

EnumNames<SchedulerKind> enumNames(SchedulerKind)
{
#define FAULTLINE_NAMES(Name, key, label) {SchedulerKind::Name, key, label},
    static constexpr auto names = std::to_array<EnumName<SchedulerKind>>({FAULTLINE_SCHEDULERS(FAULTLINE_NAMES)});
#undef FAULTLINE_NAMES
    return names;
}

} // namespace faultline
