#pragma once

#include "models/domain/check/pattern.h"

/// Translates patterns into bash, for scripts that judge a run without Faultline.
///
/// A condition reads `$stage` and `$status` of the last step, and `$built`, which is not empty once the build has
/// succeeded. It also reads three files of the current folder: `output` is what the last step printed, `whole` is
/// `Observation::whole`, and `build-log` is what the compilers printed.
namespace faultline::bashcondition {

QString isStage(Stage stage);

/// Returns a condition that holds when `Pattern::matches` would. One run cannot show a speed, so that never holds.
QString of(const Pattern& pattern);

/// Returns the definitions of those functions in resources/checks that this code calls.
QString functionsFor(const QString& code);

} // namespace faultline::bashcondition
