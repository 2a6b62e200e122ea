#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/program/reproducer.h"

namespace faultline {

inline const QString bypassedCompilerText =
    u"its build steps did not use the cell's compiler through $FC, $CC or $CXX"_s;

/// Returns what a program's own steps must be seen to do, or nothing for a program without such steps.
std::optional<OwnStepsDuty> dutyOf(const Reproducer& program);

/// Returns why the steps prove nothing about the cell's compiler, or an empty string. Each of `calls` is the name of a
/// compiler, or "cell" for the cell's, and then its arguments. `built` says that the build ran to its end.
QString faultInOwnSteps(const OwnStepsDuty& duty, const QStringList& calls, bool built);

} // namespace faultline
