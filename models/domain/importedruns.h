#pragma once

#include "models/domain/catalog.h"
#include "models/domain/finding.h"
#include "models/domain/rowtable.h"

namespace faultline {

/// What result rows call a file: the start of its SHA-256.
QString rowHashOf(QByteArrayView bytes);

enum class RunDetail {
    Rules, ///< Only what a matrix needs. Without ids, runs can be neither retired nor told from their copies.
    Whole,
};

/// Adds the rows of a finding's case before its own runs. Each table is one source's, and a row that an earlier table
/// or an own run already stands for is left out. The catalog is empty for a finding that is not a checkout's.
void addImportedRuns(Finding& finding, const Catalog& catalog, const QList<RowTable>& tables, RunDetail detail);

} // namespace faultline
