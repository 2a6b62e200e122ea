#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// A check for a page, which gives none: its Expected text, and a symptom for each message of this finding.
Check proposeCheck(const ImportedFinding& page);

/// The `-O` and `-D` flags that all of a page's failing commands share. Many bugs vanish without them, so a rerun that
/// left them out could show a fix that is not there.
QString proposeFlags(const ImportedFinding& page);

/// Options and variables with which the source shows this family failing on this target, and that `commands` lack.
QStringList missingFromCommands(const QList<ShownCommands>& known, const CellKey& cellKey, const QString& commands);

} // namespace faultline
