#pragma once

#include "models/workspace/edit/edits.h"

namespace faultline::edits {

/// Records that the finding is no duplicate of `id`, so that the two are not suggested again.
Edit markDistinctFrom(const QString& id);

} // namespace faultline::edits
