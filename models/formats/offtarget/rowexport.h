#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/offtarget/catalog.h"

namespace faultline::offtarget {

/// Returns a run as one line of a row file. A cell that the catalog knows is written with the catalog's keys, so that
/// the checkout's tools put the row in the same cell. A void run becomes a harness error, which decides nothing there
/// either.
QByteArray rowOf(const Run& run, const Finding& finding, const Catalog& catalog);

/// Writes a row file, and gzips it if the name ends in .gz.
Result<> writeRowFile(const QString& path, const QByteArray& lines);

} // namespace faultline::offtarget
