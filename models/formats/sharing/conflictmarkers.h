#pragma once

#include "models/domain/base/result.h"

namespace faultline::sharing {

/// Returns true if git has left a conflict in the text.
bool hasConflictMarkers(const QString& text);

/// Returns the two versions that git could not merge. A line keeps its number unless it follows a conflict. It fails if
/// a conflict lacks one of its markers.
Result<std::pair<QString, QString>> sidesOfConflicts(const QString& path, const QString& text);

} // namespace faultline::sharing
