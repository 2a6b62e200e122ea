#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

bool isIssuePage(const QString& text);

/// Reads an OffTarget issue page that was saved as text. An error gives the line or the missing part, not the file.
Result<ImportedFinding> parseIssuePage(const QString& text);

} // namespace faultline
