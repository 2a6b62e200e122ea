#pragma once

#include "models/domain/check/check.h"

namespace faultline {

/// Returns true if the output contains `ran_on_host=1`, by which a program reports that its offload region fell back to
/// the host.
bool saysRanOnHost(const QByteArray& output);

/// Returns true if the program reports a fallback to the host, and so proves nothing about the device. Returns false if
/// the fallback is the bug itself, that is, if a symptom names `ran_on_host` and the run shows the finding's failure.
bool isUnwantedHostFallback(const Observation& observation, const Check& check);

} // namespace faultline
