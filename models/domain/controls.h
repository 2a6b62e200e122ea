#pragma once

#include "models/domain/finding.h"

namespace faultline {

/// The source's controls, then the triager's, each with its results. It needs the finding's values and program.
QList<Control> controlsOf(const Finding& finding);

/// Imported ones, then Faultline's own, with its trials as a draft. Runs of another text or other flags are left out.
QList<Run> runsOf(const Control& control, const Finding& finding);

/// Gives a caution to each failing cell where Faultline has seen a control fail: the comparison then shows nothing.
void markFailingControls(Finding& finding);

} // namespace faultline
