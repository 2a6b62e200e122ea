#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Proposes a check for a page, since pages have none. It uses the page's Expected text, and adds a symptom for each of
/// the finding's messages.
Check proposeCheck(const ImportedFinding& page);

/// Returns the `-O` and `-D` flags that all of a page's failing commands share. Many bugs vanish without them, so a
/// rerun that left them out could show a fix that is not there.
QString proposeFlags(const ImportedFinding& page);

/// Returns the options and variables that `commands` lack, out of those with which the source shows this family failing
/// on this target.
QStringList missingFromCommands(const QList<ShownCommands>& known, const CellKey& cellKey, const QString& commands);

} // namespace faultline
