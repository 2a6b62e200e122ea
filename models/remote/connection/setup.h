#pragma once

#include "models/domain/machine/machine.h"

namespace faultline {

/// Returns the text of a file in `resources/jobs`.
QString jobResource(const QString& name);

/// Returns bash code that runs `code` after the machine's own set-up, which may be what puts the scheduler on PATH.
QString withSetup(const Machine& machine, const QString& code);

} // namespace faultline
