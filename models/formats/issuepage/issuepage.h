#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

bool isIssuePage(const QString& text);

/// Parses an OffTarget issue page that was saved as text. An error names the line or the missing part, but not the
/// file.
Result<ImportedFinding> parseIssuePage(const QString& text);

} // namespace faultline
