#pragma once

#include "models/domain/shrinking/change.h"

namespace faultline::shrinking {

/// Puts the body of each procedure that is called once in the place of its call.
Changes calls(const Subject& subject);

} // namespace faultline::shrinking
