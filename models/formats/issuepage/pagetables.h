#pragma once

#include "models/domain/finding/finding.h"
#include "models/formats/issuepage/pagesections.h"

/// These functions read the parts of a page that name cells. Call `readMatrix` first, because the others look up its
/// cells.
namespace faultline::page {

Result<> readMatrix(const Lines& lines, ImportedFinding& imported);
Result<> readMessages(const Lines& lines, ImportedFinding& imported);
Result<> readCommands(const Lines& lines, ImportedFinding& imported);

/// Splits commands that saving as text has joined on one line.
QStringList splitCommands(const QString& line);

} // namespace faultline::page
