#pragma once

#include "models/domain/finding/finding.h"
#include "models/formats/issuepage/pagesections.h"

/// The parts of a page that name cells. Read the matrix first: the others are matched against it.
namespace faultline::page {

Result<> readMatrix(const Lines& lines, Facts& facts);
Result<> readMessages(const Lines& lines, Facts& facts);
Result<> readCommands(const Lines& lines, Facts& facts);

/// Splits commands that saving as text has joined on one line.
QStringList splitCommands(const QString& line);

} // namespace faultline::page
