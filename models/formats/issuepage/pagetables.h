#pragma once

#include "models/domain/finding/finding.h"
#include "models/formats/issuepage/pagesections.h"

/// The parts of a page that name cells. Read the matrix first: the others are matched against it.
namespace faultline::page {

Result<> readMatrix(const Lines& lines, ImportedFinding& imported);
Result<> readMessages(const Lines& lines, ImportedFinding& imported);
Result<> readCommands(const Lines& lines, ImportedFinding& imported);

/// Splits commands that saving as text has joined on one line.
QStringList splitCommands(const QString& line);

} // namespace faultline::page
