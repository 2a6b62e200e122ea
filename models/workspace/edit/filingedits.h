#pragma once

#include "models/workspace/edit/edits.h"

namespace faultline::edits {

/// Adds a ticket, or replaces `before`.
Edit setFiling(const std::optional<Filing>& before, const Filing& filing);
Edit removeFiling(const Filing& filing);

} // namespace faultline::edits
