#pragma once

#include "models/domain/base/enumnames.h"

#include <array>

namespace faultline {

/// The circumstances in which the gate repeats a run. `Run::env` holds the key of one of them.
enum class GateEnvironment { Baseline, OtherFolder, OtherNode, Repeat };

inline EnumNames<GateEnvironment> enumNames(GateEnvironment)
{
    static constexpr auto names = std::to_array<EnumName<GateEnvironment>>({
        {GateEnvironment::Baseline, u"a"},
        {GateEnvironment::OtherFolder, u"b"},
        {GateEnvironment::OtherNode, u"c"},
        {GateEnvironment::Repeat, u"d"},
    });
    return names;
}

} // namespace faultline
