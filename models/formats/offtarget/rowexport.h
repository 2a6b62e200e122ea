#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/offtarget/catalog.h"

namespace faultline::offtarget {

/// A run as one line of a results file. A place that the catalog knows gets its keys, so that the checkout's tools put
/// the row in the same cell. A void run is a harness error, which decides nothing there either.
QByteArray rowOf(const Run& run, const Finding& finding, const Catalog& catalog);

/// Gzipped if the name ends in .gz.
Result<> writeRowFile(const QString& path, const QByteArray& lines);

} // namespace faultline::offtarget
