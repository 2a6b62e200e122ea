#pragma once

#include "models/domain/run/run.h"

namespace faultline {

/// Adds what `note_system` in resources/jobs/harness.sh printed to an environment that already has its variables.
void addSystemNotes(RunEnvironment& environment, const QString& notes);

} // namespace faultline
